"""The site of a real project, in Chromium. RESIDUUM_SCREENSHOTS names a folder for pictures."""

import contextlib
import json
import os
import re
from pathlib import Path
from urllib.parse import quote

import pytest
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By

from visitor import Visitor
from volunteer import Volunteer, wait_for, work_until

NAME = "<script>alert(1)</script> {body} Zoë \"李\" '; DROP TABLE user; -- " + "W" * 60
WIDTHS = {"phone": 360, "desktop": 1100}


@pytest.fixture
def browser(tmp_path):
    options = webdriver.ChromeOptions()
    for option in ["--headless", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage",
                   "--no-proxy-server", "--disable-background-networking", "--hide-scrollbars",
                   "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                   f"--user-data-dir={tmp_path}/browser"]:
        options.add_argument(option)
    options.set_capability("goog:loggingPrefs", {"performance": "ALL"})
    options.ignore_local_proxy_environment_variables()
    with webdriver.Chrome(service=Service("/usr/bin/chromedriver"), options=options) as driver:
        yield driver


def text_at(browser, address=None):
    if address:
        browser.get(address)
    return browser.find_element(By.TAG_NAME, "body").get_attribute("textContent")


def follow(browser, link):
    return text_at(browser, browser.find_element(By.PARTIAL_LINK_TEXT, link).get_attribute("href"))


def logged_in(project, volunteer):
    visitor = Visitor(project.url)
    visitor.get("login_action.php", email_addr=f"{volunteer.name}@example.org", passwd="secret",
                next_url="home.php")
    return visitor


def notices_of(project, volunteer):
    """From the feed that the scheduler has named to the client."""
    reply = next(volunteer.folder.glob("sched_reply_*.xml")).read_text()
    return Visitor(project.url).get(re.search(r"notices\.php[^<]*", reply)[0])


def a_find_is_secret_until_its_release(project, ann, bob, cat):
    project.admin("campaign", "start", "high", "collatz", "--from", 2**64 - 1, "--to", 2**64 - 1,
                  "--task-size", 24, "--sieve-bits", 16)
    work_until(lambda: project.sql("SELECT id FROM result WHERE outcome = 1"), ann)
    work_until(lambda: project.status()["discoveries"], bob)
    work_until(lambda: project.status()["discoveries"][0]["state"] == "confirmed", cat)
    job = project.jobs()[0]
    peak = json.loads(project.ledger("SELECT outcome FROM claims")[0]["outcome"])["peak"]
    task = project.replicas(job)[0]
    log = f"result.php?resultid={task['id']}"
    wait_for(lambda: project.ledger("SELECT job FROM unpublished WHERE is_withheld"))
    project.admin("report")
    for visitor in [Visitor(project.url), logged_in(project, bob)]:
        assert "Computing on host" in visitor.get(log)
        for page in [log, f"result.php/x?result_name={task['name']}", "residuum.html",
                     f"residuum_volunteer.php?id={ann.id}"]:
            assert peak not in visitor.get(page)
    assert peak in logged_in(project, ann).get(log)
    assert "<item>" not in notices_of(project, ann)

    project.admin("release", job["name"])
    wait_for(lambda: "private message" in notices_of(project, ann))
    assert "<item>" not in notices_of(project, bob)
    assert peak in logged_in(project, ann).get("pm.php")
    assert "residuum_badge.svg" in Visitor(project.url).get(f"show_user.php?userid={ann.id}")
    for page in ["residuum.html", f"residuum_volunteer.php?id={ann.id}"]:
        assert peak in Visitor(project.url).get(page)


def some_work_is_done(project, ann, bob):
    project.admin("campaign", "start", "doubles", "ll", "--from", 9600, "--to", 9900)
    project.admin("campaign", "start", "bedrock", "clump", "--from", 6566, "--to", 6567)
    work_until(lambda: not project.jobs("state <> 'done'") and all(
        campaign["state"] == "finished" for campaign in project.status()["campaigns"]), ann, bob)
    wait_for(lambda: not project.ledger("SELECT job FROM unpublished"))
    project.ledger("UPDATE jobs SET finished_at = finished_at - (60 - id) * (60 - id) * 500")
    project.admin("report")


def a_visitor_finds_the_way(project, browser, ann):
    buttons = next(ann.folder.glob("account_*.xml")).read_text()
    assert f"{project.url}residuum_volunteer.php?id={ann.id}<" in buttons
    browser.get(project.url)
    progress = follow(browser, "what has been searched")
    assert "The Collatz conjecture" in progress and project.url in progress
    assert NAME in follow(browser, "Leaders") and NAME in follow(browser, "This month")
    assert NAME in follow(browser, "Zoë")
    first_page = len(browser.find_elements(By.CLASS_NAME, "result"))
    follow(browser, "Earlier results")
    assert first_page + len(browser.find_elements(By.CLASS_NAME, "result")) == len(
        project.jobs("purpose = 'campaign'"))
    assert "Zoë" in logged_in(project, ann).get("residuum_volunteer.php")


def an_exponent_is_looked_up_as_people_type_it(project, browser):
    def look_up(typed):
        return text_at(browser, f"{project.url}residuum_exponent.php?p={quote(typed)}")

    for typed in ["9697", " 9,697 ", "9.697", "9\u202f697", "m9697", "2^9697 - 1", "2^9,697−1"]:
        assert re.search("M9697 is composite.* and Bob. It is agreed", look_up(typed), re.DOTALL)
    assert "known Mersenne primes" in look_up("M136279841")
    assert "no verified result" in look_up("999999937")
    assert "2^3 − 1 divides it" in look_up("9699")
    for typed in ["96,97", "1", "9" * 5000, "-7", '"><script>alert(1)</script>', "7 OR 1=1"]:
        assert "Give a whole number" in look_up(typed)
        assert not browser.find_elements(By.TAG_NAME, "script")


def pages_fit_and_load_nothing_from_outside(project, browser, ann):
    pages = {"home": "", "progress": "residuum.html", "leaders": "residuum_leaders.php",
             "volunteer": f"residuum_volunteer.php?id={ann.id}",
             "exponent": "residuum_exponent.php?p=9689"}
    browser.get_log("performance")
    for device, width in WIDTHS.items():
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": 2000, "deviceScaleFactor": 1, "mobile": device == "phone"})
        for name, page in pages.items():
            browser.get(project.url + page)
            assert browser.execute_script("return document.documentElement.scrollWidth") <= width
            assert browser.execute_script("return [...document.images].every(i => i.naturalWidth)")
            assert name == "home" or not browser.find_elements(By.TAG_NAME, "script")
            if folder := os.environ.get("RESIDUUM_SCREENSHOTS"):
                browser.save_screenshot(str(Path(folder, f"{name}-{device}.png")))
    events = [json.loads(entry["message"])["message"] for entry in browser.get_log("performance")]
    requests = {event["params"]["request"]["url"] for event in events
                if event["method"] == "Network.requestWillBeSent"}
    assert len(requests) > len(pages)
    assert not [url for url in requests if not url.startswith(project.url.removesuffix("lab/"))]


def hidden_and_deleted_accounts_are_not_named(project, ann, bob):
    project.sql("UPDATE user SET show_hosts = 0 WHERE id = %s", ann.id)
    project.sql("UPDATE user SET authenticator = 'deleted_1' WHERE id = %s", bob.id)
    project.admin("report")
    visitor = Visitor(project.url)
    for page in ["residuum.html", "residuum_leaders.php", "residuum_exponent.php?p=9697"]:
        text = visitor.get(page)
        assert "an anonymous volunteer" in text
        assert not re.search(r"Zoë|>Bob<|volunteer\.php\?id", text)
    for id_given in [ann.id, bob.id, 99, "x"]:
        assert visitor.status(f"residuum_volunteer.php?id={id_given}") == 404
    assert "Finds" in logged_in(project, ann).get("residuum_volunteer.php")


def test_the_site(project, programs, browser):
    with contextlib.ExitStack() as stack:
        ann, bob, cat = [stack.enter_context(Volunteer(name, project, programs, may_lie=False))
                         for name in ["Ann", "Bob", "Cat"]]
        for volunteer in ann, bob, cat:
            volunteer.join()
        project.sql("UPDATE user SET name = %s WHERE id = %s", NAME, ann.id)
        a_find_is_secret_until_its_release(project, ann, bob, cat)
        some_work_is_done(project, ann, bob)
    a_visitor_finds_the_way(project, browser, ann)
    an_exponent_is_looked_up_as_people_type_it(project, browser)
    pages_fit_and_load_nothing_from_outside(project, browser, ann)
    hidden_and_deleted_accounts_are_not_named(project, ann, bob)
    assert "PHP" not in (project.folder / "services/web/error.log").read_text()
