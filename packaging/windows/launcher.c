/* Tableside.exe (with WINDOWED defined) and companion.exe.
 *
 * Python runs inside this process. So the taskbar, the firewall and the camera's permission all
 * know the program by its own name, and Ctrl+C, pipes and the exit status need no passing on.
 */
#include <Python.h>
#include <windows.h>

#include <stdio.h>

#ifdef WINDOWED
#define MODULE L"companion.cli.windowed"
#define FOR_CHILDREN L"pythonw.exe" /* python.exe would flash a console */
#else
#define MODULE L"companion"
#define FOR_CHILDREN L"python.exe"
#endif

#define FROM(library, name) ((__typeof__(&name))(void *)GetProcAddress(library, #name))

enum { FAILED = 1, EXPLAINED = 2, LONGEST_PATH = 32768 };

static const wchar_t NOT_UNPACKED[] =
    L"Unpack the whole zip first: right-click it and choose Extract All. "
    L"Then start Tableside in the new folder, and leave it beside the folder “runtime”.\n\n"
    L"Сначала распакуйте весь архив: щёлкните по нему правой кнопкой и выберите «Извлечь все». "
    L"Затем запустите Tableside из новой папки и не переносите его от папки «runtime».";
static const wchar_t TOO_DEEP[] =
    L"The path to this folder is too long for Windows. Unpack the zip into a shorter one, "
    L"such as C:\\Games.\n\n"
    L"Путь к этой папке слишком длинный для Windows. Распакуйте архив в папку с путём покороче, "
    L"например C:\\Games.";
static const wchar_t DAMAGED[] =
    L"Tableside cannot start: some of its files are missing or damaged. Unpack the zip again. "
    L"It needs Windows 10 or later.\n\n"
    L"Tableside не запускается: часть его файлов пропала или повреждена. Распакуйте архив заново. "
    L"Нужна Windows 10 или новее.";

static int fail(const wchar_t *message) {
#ifdef WINDOWED
    MessageBoxW(NULL, message, L"Tableside", MB_ICONERROR | MB_SETFOREGROUND);
#else
    DWORD written;
    if (!WriteConsoleW(GetStdHandle(STD_ERROR_HANDLE), message, wcslen(message), &written, NULL)) {
        char bytes[1024];
        WideCharToMultiByte(CP_UTF8, 0, message, -1, bytes, sizeof bytes, NULL, NULL);
        fputs(bytes, stderr);
    }
    fputs("\n", stderr);
#endif
    return FAILED;
}

#ifdef WINDOWED
static LONG WINAPI tell_of_crash(EXCEPTION_POINTERS *crash) {
    (void)crash;
    fail(L"Tableside has crashed. Your game is saved: start it again and continue. "
         L"If this happens again, update the drivers of the graphics card and the camera.\n\n"
         L"Tableside аварийно завершился. Партия сохранена: запустите его снова и продолжайте. "
         L"Если это повторится, обновите драйверы видеокарты и камеры.");
    return EXCEPTION_EXECUTE_HANDLER;
}
#endif

/* Windows closes the job when this process ends, however it ends, and that ends all in the job. */
static void take_children_along(void) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {
        .BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    HANDLE job = CreateJobObjectW(NULL, NULL);
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job, GetCurrentProcess());
}

static const wchar_t *inside(const wchar_t *folder, const wchar_t *name) {
    static wchar_t path[MAX_PATH];
    return wcscat(wcscat(wcscpy(path, folder), L"\\"), name);
}

/* Does what `python -I -X utf8 -m MODULE ARGUMENTS` would, and gives the exit status. */
static int run(HMODULE python, const wchar_t *executable, int argc, wchar_t **argv) {
    wchar_t *start[] = {argv[0], L"-I", L"-X", L"utf8", L"-m", MODULE};
    int count = ARRAYSIZE(start) + argc - 1;
    wchar_t *words[count];
    memcpy(words, start, sizeof start);
    memcpy(words + ARRAYSIZE(start), argv + 1, (argc - 1) * sizeof *argv);

    PyConfig config;
    FROM(python, PyConfig_InitPythonConfig)(&config);
    FROM(python, PyConfig_SetArgv)(&config, count, words);
    FROM(python, PyConfig_SetString)(&config, &config.executable, executable);
    if (FROM(python, PyStatus_Exception)(FROM(python, Py_InitializeFromConfig)(&config)))
        return fail(DAMAGED);
    int status = FROM(python, Py_RunMain)();
#ifdef WINDOWED
    if (status != 0 && status != EXPLAINED) /* it did not get far enough to say why */
        fail(DAMAGED);
#endif
    return status;
}

int wmain(int argc, wchar_t **argv) {
    static wchar_t runtime[LONGEST_PATH];
    GetModuleFileNameW(NULL, runtime, LONGEST_PATH);
    wchar_t *name = wcsrchr(runtime, L'\\') + 1;
    if (name - runtime + LONGEST_NAME_INSIDE >= MAX_PATH)
        return fail(TOO_DEEP);
    wcscpy(name, L"runtime");
    if (GetFileAttributesW(runtime) == INVALID_FILE_ATTRIBUTES)
        return fail(NOT_UNPACKED);

    AddDllDirectory(runtime);
    HMODULE python =
        LoadLibraryExW(inside(runtime, PYTHON_DLL), NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    if (!python)
        return fail(DAMAGED);
    take_children_along();
#ifdef WINDOWED
    SetUnhandledExceptionFilter(tell_of_crash);
#endif
    return run(python, inside(runtime, FOR_CHILDREN), argc, argv);
}
