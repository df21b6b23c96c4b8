# Read in the folder that ./stage lays out. ./build does it all.

[app]
title = Tableside
package.name = tableside
package.domain = org.tableside
source.dir = apk-contents
icon.filename = apk-contents/companion/ui/icon-256.png
presplash.filename = splash.png
android.presplash_color = #090b18
version.filename = pyproject.toml
version.regex = \nversion = "(.+)"

# Those with no version are python-for-android's recipes. The rest are pure Python, as in uv.lock.
# Some of those have compiled parts for speed, which blacklist.txt leaves out.
# Pillow reads WebP only if libwebp is listed. python-calamine has no recipe, and is left out.
# Names have underscores: python-for-android takes one with a hyphen for missing, and adds it twice.
requirements =
    python3, android, pyjnius, kivy, numpy, opencv, libwebp, pillow, cryptography,
    anyio==4.17.0,
    attrs==26.1.0,
    babel==2.19.0,
    cattrs==26.2.1,
    certifi==2026.10.19.post1,
    charset_normalizer==3.5.3,
    click==8.5.1,
    defusedxml==0.7.1,
    et_xmlfile==2.0.0,
    fonticon_materialdesignicons7==7.2.96,
    fonttools==4.69.1,
    fpdf2==2.9.0,
    h11==0.16.0,
    idna==3.22,
    ifaddr==0.2.0,
    jinja2==3.1.6,
    markupsafe==3.0.4,
    openpyxl==3.1.5,
    paho_mqtt==2.2.0,
    platformdirs==4.16.0,
    segno==1.6.6,
    starlette==1.11.2,
    tomlkit==0.15.3,
    typing_extensions==4.16.0,
    usb4a==0.3.0,
    usbserial4a==0.4.0,
    uvicorn==0.58.0
android.blacklist_src = blacklist.txt
p4a.local_recipes = recipes

orientation = landscape, portrait, landscape-reverse, portrait-reverse
android.manifest.orientation = fullUser
fullscreen = 1

# USB has no permission here: Android asks about each device as it is first used.
android.permissions = CAMERA, INTERNET, WAKE_LOCK
android.wakelock = True
android.extra_manifest_xml = manifest.xml
# The settings may hold a broker's password.
android.allow_backup = False

android.archs = arm64-v8a
android.api = 33
android.minapi = 24
# Below 24, OpenCV is built without cameras.
android.ndk_api = 24
android.ndk = 28c

# Release 2026.05.09, whose recipes the requirements were checked against.
p4a.branch = master
p4a.commit = 58d21141f17c889bf8585f5665921d72028f8831

[buildozer]
log_level = 2
