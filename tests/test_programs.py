"""A machine with only Python leaves tests out, says which, and fails none."""

import ast
import sys

import pytest

from tests.programs import need
from tests.servers import ROOT


def test_the_first_program_that_is_installed_is_taken():
    assert need("no-such-program", sys.executable) == sys.executable


@pytest.mark.parametrize(("ci", "outcome"), [("", pytest.skip.Exception), ("1", pytest.fail.Exception)])
def test_a_missing_program_is_named_and_ci_leaves_nothing_out(monkeypatch, ci, outcome):
    monkeypatch.setenv("CI", ci)
    with pytest.raises((pytest.skip.Exception, pytest.fail.Exception), match="needs this-one or that-one") as raised:
        need("this-one", "/opt/that-one", "that-one")
    assert raised.type is outcome


def programs_taken_for_granted(source):
    """Those started by a bare name, directly or through a variable, and those looked for without `need`."""
    nodes = list(ast.walk(ast.parse(source)))
    assigned = [(ast.unparse(node.targets[0]), node.value) for node in nodes if isinstance(node, ast.Assign)]
    for call in (node for node in nodes if isinstance(node, ast.Call) and node.args):
        if ast.unparse(call.func).startswith(("subprocess.", "shutil.which", "os.system")):
            for command in [call.args[0], *(value for name, value in assigned if name == ast.unparse(call.args[0]))]:
                first = command.elts[0] if isinstance(command, ast.List) and command.elts else command
                if isinstance(first, ast.Constant):
                    yield first.value


def test_no_test_takes_a_program_for_granted():
    careless = "subprocess.run(['a', x]); command = ['b']; subprocess.Popen(command); subprocess.run([need('c')])"
    assert list(programs_taken_for_granted(careless)) == ["a", "b"]
    files = (ROOT / "tests").rglob("*.py")
    assert [(file.name, name) for file in files for name in programs_taken_for_granted(file.read_bytes())] == []
