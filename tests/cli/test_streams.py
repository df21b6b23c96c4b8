"""The program's output, as another program reads it."""

import subprocess

from tests.cli.terminal import COMPANION, QUIET, companion


def test_a_pipe_carries_every_alphabet_as_utf_8(tmp_path):
    flags = *QUIET, "--auto", "--lang", "ru", "--name", "Zoë"
    assert "Zoë" in (said := companion("play", tmp_path / "a", *flags).stdout.decode())
    assert "День 1" in said
    assert "Ζωή" in companion("export", tmp_path / "Ζωή").stderr.decode()


def test_a_game_whose_reader_has_gone_ends_quietly(tmp_path):
    command = [*COMPANION, "play", tmp_path / "a", *QUIET, "--auto"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, **pipes) as game:
        game.stdout.readline()
        game.stdout.close()
        game.stdin.write(b"status\n")
        game.stdin.close()
        assert (game.stderr.read(), game.wait()) == (b"", 1)
    assert not (tmp_path / "home" / "faults.log").exists()
