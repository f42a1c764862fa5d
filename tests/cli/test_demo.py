import os
import re
import subprocess
import sys


def test_the_demo_ends_with_a_front_whatever_the_users_settings_and_leaves_only_its_report(tmp_path):
    settings = {"PARETOLAB_DATABASE_URL": f"sqlite:///{tmp_path / 'own.db'}", "PARETOLAB_KEYS_FILE": "missing.json"}
    demo = subprocess.run(
        [sys.executable, "-m", "paretolab_cli", "demo", "--rounds", "2", "--batch", "12"],
        env=os.environ | settings | {"TMPDIR": str(tmp_path)},
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert demo.returncode == 0, demo.stderr
    assert "24/24" in demo.stderr
    count, hypervolume = re.search(r"(\d+) experiments? on the front. Hypervolume ([^,]+),", demo.stdout).groups()
    assert demo.stdout.count(" completed ") == int(count)
    assert float(hypervolume) > 0
    assert "(°C)" in demo.stdout
    assert "of the true front reached" in (tmp_path / "demo-report.html").read_text("utf-8")
    assert not [*tmp_path.glob("paretolab-*"), *tmp_path.glob("*.db")]
