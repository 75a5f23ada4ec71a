import pytest

from companion.errors import Refusal
from hardware import power
from tests.support.programs import fake_program


@pytest.fixture(autouse=True)
def asked(tmp_path, monkeypatch):
    """Both commands are stand-ins in every test, which only write down how they were called."""
    log = tmp_path / "asked"
    for name in ("systemctl", "sudo"):
        fake_program(tmp_path / name, f'echo {name} "$@" >> "{log}"')
    monkeypatch.setattr(power, "POWER_OFF", (str(tmp_path / "systemctl"), "poweroff"))
    monkeypatch.setattr(power, "SUDO", (str(tmp_path / "sudo"), "-n"))
    monkeypatch.setattr(power, "pi_model", lambda: "Raspberry Pi 4 Model B")
    monkeypatch.setattr("os.geteuid", lambda: 1000)
    return log


def test_a_user_goes_through_sudo_and_root_does_not(asked, tmp_path, monkeypatch):
    power.power_off()
    monkeypatch.setattr("os.geteuid", lambda: 0)
    power.power_off()
    assert asked.read_text() == f"sudo -n {tmp_path}/systemctl poweroff\nsystemctl poweroff\n"


def test_no_other_machine_is_switched_off_even_with_mock_pins(asked, monkeypatch):
    monkeypatch.setattr(power, "pi_model", lambda: "")
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    with pytest.raises(Refusal, match="Only a Raspberry Pi"):
        power.power_off()
    assert not asked.exists()


@pytest.mark.parametrize("installed", [True, False])
def test_without_the_right_it_says_how_to_get_it(tmp_path, installed):
    sudo = fake_program(tmp_path / "sudo", "exit 1")
    if not installed:
        sudo.unlink()
    with pytest.raises(Refusal, match=r"not allowed.*setup-pi\.sh"):
        power.power_off()
