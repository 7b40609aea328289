import json
import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

from support.boinc_formats import PLATFORM, SigningKey
from support.programs import BUILD


@pytest.fixture
def bundle(tmp_path):
    return shutil.copytree(BUILD / "bundle", tmp_path / "bundle")


def describe(bundle, platform, **fields):
    manifest = json.loads((bundle / "manifest.json").read_text())
    manifest.setdefault(platform, {"api_version": "8.0.4"}).update(fields)
    (bundle / "manifest.json").write_text(json.dumps(manifest))


def add_ports(bundle):
    for name in ["residuum.exe", "residuum-aarch64"]:
        (bundle / name).write_text(f"In place of {name}")
    describe(bundle, PLATFORM, min_libc_version=217)
    describe(bundle, "windows_x86_64", files=["residuum.exe"], min_os_version=10**9)
    describe(bundle, "aarch64-unknown-linux-gnu", files=["residuum-aarch64"], min_libc_version=217)


def requirements(project):
    classes = ElementTree.parse(project.folder / "plan_class_spec.xml").iter("plan_class")
    return {("windows" in entry.findtext("name"), entry.findtext("min_libc_version"),
             entry.findtext("min_os_version")) for entry in classes}


def snapshot(project):
    return {path: path.stat().st_mtime_ns for path in project.folder.rglob("*") if path.is_file()}


def versions(project):
    return [tuple(row.values()) for row in
            project.sql("SELECT DISTINCT version_num, beta FROM app_version ORDER BY 1")]


def test_a_dry_run_and_a_repeat_change_nothing(stock_project):
    before = snapshot(stock_project)
    assert "would publish version 1.00" in stock_project.admin("install", ".", "--dry-run")
    assert snapshot(stock_project) == before
    stock_project.admin("install", ".")
    before = snapshot(stock_project)
    assert "Nothing to change" in stock_project.admin("install", ".")
    assert snapshot(stock_project) == before


def test_cpus_get_short_work_only(project):
    names = project.sql("SELECT name FROM app JOIN app_version ON appid = app.id "
                        "WHERE plan_class = 'residuum_cpu'")
    assert [row["name"].split("_")[2] for row in names] == ["short"] * 4


def test_an_upgrade_keeps_what_the_admin_has_set(project, bundle):
    edits = {
        "config.xml": ("<daemons>", "<daemons><!-- mine --><daemon><cmd>mine</cmd></daemon>"),
        "project.xml": ("<boinc>", "<boinc><app><name>mine</name></app>"),
        "plan_class_spec.xml": (">2900<", ">7000<"),
        "residuum/settings.json": ("100", "77"),
    }
    for name, (old, new) in edits.items():
        path = project.folder / name
        path.write_text(path.read_text().replace(old, new).replace("residuum_report", "gone"))
    (project.folder / "config.xml").chmod(0o640)
    with (bundle / "residuum").open("ab") as worker:
        worker.write(b"new")
    describe(bundle, PLATFORM, min_libc_version=299)

    project.admin("install", "--bundle", bundle, "--beta")
    project.admin("install", "--bundle", bundle)
    assert versions(project) == [(100, 0), (101, 1), (102, 0)]
    for name, kept in [("config.xml", "<!-- mine -->"), ("config.xml", "<cmd>mine"),
                       ("config.xml", "residuum_report"), ("project.xml", "mine"),
                       ("plan_class_spec.xml", ">7000<"), ("plan_class_spec.xml", ">299<"),
                       ("residuum/settings.json", "77")]:
        assert kept in (project.folder / name).read_text()
    assert (project.folder / "config.xml").stat().st_mode & 0o777 == 0o640


def test_each_platform_of_a_bundle_is_published_and_doctor_names_the_others(installed, bundle):
    project = installed
    project.admin("doctor", "--fix")
    said = project.admin("doctor")
    assert "Windows has no app version" in said and "Arm has no app version" in said
    add_ports(bundle)
    project.admin("install", "--bundle", bundle)
    assert "app version" not in project.admin("doctor")
    counts = project.sql("SELECT name, COUNT(*) n, MAX(xml_doc) document FROM app_version "
                         "JOIN platform ON platform.id = platformid GROUP BY name ORDER BY name")
    assert [row["n"] for row in counts] == [4, 28, 28]
    assert re.search(r"<file_name>residuum-\w+\.exe<", counts[1]["document"])
    assert requirements(project) == {(False, "217", None), (True, None, "1000000000")}

    project.admin("install", "--beta")
    assert "Windows has app version 1.00, not 1.01" in project.admin("doctor")
    project.admin("install", "--bundle", bundle, "--beta")
    assert (False, "217", None) not in requirements(project)


def test_a_bundle_without_a_worker_for_the_server_is_refused(stock_project, bundle):
    (bundle / "manifest.json").write_text('{"min_libc_version": 234, "api_version": "7.20.5"}')
    assert "no worker of this release" in stock_project.admin("install", "--bundle", bundle,
                                                              status=2)


def test_signatures_made_offline(stock_project, bundle, tmp_path):
    add_ports(bundle)
    key = SigningKey((stock_project.folder / "keys/code_sign_private").rename(tmp_path / "key"))
    assert "--signatures" in stock_project.admin("install", status=2)
    for file in list(bundle.iterdir()):
        file.with_name(file.name + ".sig").write_text(key.sign(file.read_bytes()))
    options = ["--bundle", bundle, "--signatures", bundle]
    stock_project.admin("install", *options)
    assert versions(stock_project) == [(100, 0)]
    (bundle / "residuum.sig").write_text(key.sign(b"another program"))
    assert "residuum.sig" in stock_project.admin("install", *options, status=2)


def test_another_apps_built_in_plan_class_is_spared(stock_project):
    stock_project.sql("INSERT INTO app_version SET plan_class = 'cuda'")
    assert "cuda" in stock_project.admin("install", status=2)


def test_doctor(stock_project):
    assert "residuum_check is missing" in stock_project.admin("doctor", status=1)
    stock_project.admin("install")
    assert "One account can fill a quorum" in stock_project.admin("doctor", status=1)
    stock_project.admin("doctor", "--fix")
    assert "No problems" in stock_project.admin("doctor")
    stock_project.set(spot_slices=0)
    assert "spot_slices" in stock_project.admin("doctor", status=1)
    stock_project.ledger("PRAGMA user_version = 99")
    assert "later release" in stock_project.admin("doctor", status=1)


@pytest.fixture
def installed(stock_project):
    stock_project.admin("install")
    return stock_project


def modes(*paths):
    return {path.stat().st_mode & 0o7777 for path in paths}


def test_the_ledger_is_private_and_doctor_mends_an_old_one(installed):
    project = installed
    project.admin("doctor", "--fix")
    project.admin("status")
    ledgers = list(project.folder.glob("residuum/*.sqlite"))
    assert (len(ledgers), modes(*ledgers)) == (2, {0o600})
    ledgers.append(shutil.copy(ledgers[0], project.folder / "ledger-2026.sqlite"))
    for path in ledgers:
        path.chmod(0o644)
    assert "should be private" in project.admin("doctor", status=1)
    project.admin("doctor", "--fix")
    assert (modes(*ledgers), modes(project.folder / "residuum")) == ({0o600}, {0o700})


def test_the_web_server_can_write_every_transfer_folder(installed):
    project = installed
    folders = [*project.folder.glob("download/*"), *project.folder.glob("upload/*")]
    assert (len(folders), modes(*folders, project.folder / "download")) == (32, {0o2775})
    folders[0].chmod(0o755)
    assert "02775" in project.admin("doctor", status=1)
    project.admin("doctor", "--fix")
    assert modes(folders[0]) == {0o2775}


def test_doctor_gives_the_feeder_room(installed):
    project = installed
    project.admin("doctor", "--fix")
    config = project.folder / "config.xml"
    assert "<shmem_work_items>2000<" in config.read_text()
    assert "<feeder_query_size>4000<" in config.read_text()
    config.write_text(config.read_text().replace(">2000<", ">5000<"))
    assert "fixed" not in project.admin("doctor", "--fix")


def test_long_tests_ask_for_a_fast_gpu_also_after_an_upgrade(project):
    path = project.folder / "plan_class_spec.xml"
    path.write_text(re.sub("<min_gpu_peak_flops>.*", "", path.read_text()))
    project.admin("install")
    assert [entry.findtext("name")[-3:] for entry in ElementTree.parse(path).iter("plan_class")
            if entry.findtext("min_gpu_peak_flops") == "2e12"] == ["3gb"] * 3


@pytest.mark.parametrize("earlier_cores, cores", [("1", None), ("2", "2")])
def test_an_upgrade_gives_cpu_tasks_threads_unless_the_admin_chose(project, earlier_cores, cores):
    path = project.folder / "plan_class_spec.xml"
    text = re.sub("<projected_flops_scale>.*", "", path.read_text())
    path.write_text(re.sub("<max_threads>.*", f"<avg_ncpus>{earlier_cores}</avg_ncpus>", text))
    project.admin("install")
    entry = ElementTree.parse(path).find("plan_class[name='residuum_cpu']")
    assert [entry.findtext(name) for name in ["avg_ncpus", "max_threads", "projected_flops_scale"]
            ] == [cores, "4", "20"]


def test_the_bundle_needs_only_the_c_and_cpp_runtimes(bundle):
    listing = subprocess.check_output(["ldd", bundle / "residuum"], text=True,
                                      env={"LD_LIBRARY_PATH": bundle, "PATH": "/usr/bin:/bin"})
    outside = {name for name, path in re.findall(r"(\S+)\.so\S* => (\S+)", listing)
               if not path.startswith(str(bundle))}
    assert {"libc"} <= outside <= {"libc", "libm", "libdl", "libpthread", "libstdc++", "libgcc_s"}


@pytest.mark.parametrize("other_apps", [2, 3])
def test_it_warns_if_the_apps_outgrow_a_stock_feeder(stock_project, other_apps):
    for number in range(other_apps):
        stock_project.sql("INSERT INTO app (name) VALUES (%s)", f"other{number}")
    assert ("MAX_APPS" in stock_project.admin("install")) == (other_apps == 3)
