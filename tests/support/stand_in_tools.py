"""The programs in a stand-in project's bin folder. Each acts as BOINC's own is known to."""

import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

from support.boinc_formats import SigningKey, file_info, tag
from support.project import (INCONCLUSIVE, INVALID, SUCCESS, UNCHECKED, VALID, VALIDATE_ERROR,
                             Project)

TRY_LATER = 3


def option(name):
    return sys.argv[sys.argv.index(f"--{name}") + 1]


def app_id(project, name):
    return project.sql("SELECT id FROM app WHERE name = %s", name)[0]["id"]


def insert(project, table, **cells):
    project.sql(f"INSERT INTO {table} SET " + ", ".join(f"{name} = %s" for name in cells),
                *cells.values())


def xadd(project):
    for table in ["app", "platform"]:
        for row in ElementTree.parse("project.xml").iter(table):
            if not project.sql(f"SELECT id FROM {table} WHERE name = %s", row.findtext("name")):
                insert(project, table, **{entry.tag: entry.text for entry in row})


def update_versions(project):
    infos = {}

    def info_of(path):
        signed = Path(f"{path}.sig")
        content = path.read_bytes()
        signature = (signed.read_text() if signed.exists()
                     else SigningKey(Path("keys/code_sign_private")).sign(content))
        project.path_in("download", path.name).write_bytes(content)
        return file_info(path.name, content, project.url + path.name, "<executable/>",
                         tag("file_signature", "\n" + signature))

    for path in sorted(Path("apps").glob("*/*/*/version.xml")):
        _, app, version, target, _ = path.parts
        platform, plan_class = target.split("__")
        (platform_id,) = project.sql("SELECT id FROM platform WHERE name = %s", platform)
        key = {"appid": app_id(project, app), "version_num": int(version.replace(".", "")),
               "plan_class": plan_class, "platformid": platform_id["id"]}
        if project.sql("SELECT id FROM app_version WHERE appid = %s AND version_num = %s "
                       "AND plan_class = %s AND platformid = %s", *key.values()):
            continue
        description = ElementTree.parse(path)
        files, references = [], []
        for file in description.iter("file"):
            name = file.findtext("physical_name")
            infos[name] = infos.get(name) or info_of(path.parent / name)
            files.append(infos[name])
            flags = [f"<{entry.tag}/>" for entry in file if not entry.text]
            references.append(tag("file_ref", *flags, file_name=name,
                                  open_name=file.findtext("logical_name", "")))
        document = tag("app_version", *references, app_name=app, platform=platform, flops=1e9,
                       version_num=key["version_num"], plan_class=key["plan_class"], avg_ncpus=1,
                       api_version=description.findtext("api_version"))
        insert(project, "app_version", **key, xml_doc="\n".join([*files, document]),
               beta=description.find("beta") is not None)


def create_work(project):
    limits = ElementTree.parse(option("wu_template")).find("workunit")
    open_names = [name.text for name in limits.iter("open_name")]
    inputs = dict(zip(open_names, sys.argv[-len(open_names):]))
    files = [file_info(name, project.path_in("download", name).read_bytes(), project.url + name)
             for name in inputs.values()]
    references = [tag("file_ref", file_name=name, open_name=open_name)
                  for open_name, name in inputs.items()]
    given = ["min_quorum", "target_nresults", "rsc_fpops_est", "rsc_fpops_bound", "delay_bound",
             "rsc_memory_bound", "rsc_disk_bound", "command_line"]
    insert(project, "workunit", name=option("wu_name"), appid=app_id(project, option("appname")),
           xml_doc="\n".join([*files, tag("workunit", *references)]),
           result_template_file=option("result_template"),
           canonical_credit=option("credit"), transitioner_flags=2 * ("--target_user" in sys.argv),
           **{column: option(column) for column in given},
           **{column: limits.findtext(column)
              for column in ["max_error_results", "max_total_results"]})


def script_validator(project):
    workunit = project.sql("SELECT * FROM workunit WHERE id = %s", option("wu_id"))[0]
    replicas = project.sql("SELECT * FROM result WHERE workunitid = %s AND outcome = %s "
                           "AND validate_state <> %s", workunit["id"], SUCCESS, INVALID)
    pending = [r for r in replicas if r["validate_state"] in (UNCHECKED, INCONCLUSIVE)]
    canonical = next((r for r in replicas if r["id"] == workunit["canonical_resultid"]), None)

    def script(name, *subjects):
        uploads = " ".join(str(path) for replica in subjects
                           for path in project.uploads_of(replica))
        return subprocess.run(f"../bin/{option(name)} {uploads}", shell=True).returncode

    def mark(replica, state, outcome=SUCCESS):
        credit = workunit["canonical_credit"] if state == VALID else 0
        project.sql("UPDATE result r JOIN user u ON u.id = userid SET validate_state = %s, "
                    "outcome = %s, granted_credit = %s, total_credit = total_credit + %s "
                    "WHERE r.id = %s", state, outcome, credit, credit, replica["id"])

    answers = [(replica, script("init_script", replica)) for replica in pending]
    good = [replica for replica, answer in answers if answer == 0]
    undecided = [replica for replica, answer in answers if answer in (0, TRY_LATER)]
    if not canonical and len(good) >= workunit["min_quorum"]:
        canonical = next((a for a in good if workunit["min_quorum"] // 2 <= sum(
            script("compare_script", a, b) == 0 for b in good if b is not a)), None)
    for replica in pending:
        if replica not in undecided:
            mark(replica, INVALID, VALIDATE_ERROR)
        elif canonical and replica in good:
            same = replica is canonical or script("compare_script", replica, canonical) == 0
            mark(replica, VALID if same else INVALID)
        elif not canonical and len(undecided) >= workunit["min_quorum"]:
            mark(replica, INCONCLUSIVE)
    wanted = len(undecided) + 1 if not canonical else 0
    project.sql("UPDATE workunit SET need_validate = 0, canonical_resultid = %s, "
                "target_nresults = GREATEST(target_nresults, %s) WHERE id = %s",
                canonical["id"] if canonical else 0, wanted, workunit["id"])


TOOLS = {tool.__name__: tool
         for tool in [xadd, update_versions, create_work, script_validator]}


def main():
    program = Path(sys.argv[0]).absolute()
    TOOLS[program.name](Project(program.parent.parent.resolve()))
