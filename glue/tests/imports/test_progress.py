import os
import subprocess
import termios

from support.processes import COMMAND


def test_import_shows_a_progress_bar_on_a_terminal(stack, tmp_path):
    venue = stack.create_venue()
    file = tmp_path / "customers.csv"
    file.write_text("name,email\nAmara,amara@example.com\n")
    controller_fd, terminal_fd = os.openpty()
    termios.tcsetwinsize(terminal_fd, (24, 80))
    os.set_blocking(controller_fd, False)

    with os.fdopen(controller_fd, "rb") as terminal_output, os.fdopen(terminal_fd, "wb") as stderr:
        arguments = [*COMMAND, "import", "customers", file, "--tenant", venue.code]
        subprocess.run(arguments, env=os.environ | stack.settings, stderr=stderr, check=True)
        assert b"%|" in terminal_output.read()
