"use strict";

// Loaded before the body is drawn, so that a chosen theme never flashes.
const root = document.documentElement;
root.classList.add("js");
root.dataset.theme = remembered("theme") ?? "";

const POLL_MILLIS = 2000;
const PATIENCE_MILLIS = 20000;
const byId = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

/** Storage throws where the browser blocks it. */
function remembered(key, value) {
  try {
    if (value !== undefined) {
      localStorage.setItem(key, value);
    }
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

let toastTimer;
function toast(...content) {
  byId("toast").replaceChildren(...content);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId("toast").replaceChildren(), 6000);
}

// Live updates: the server draws the page again, and each region that differs takes the place of the old one.

const drawn = new Map();
let version = null;

function isInUse(region) {
  const selection = getSelection();
  return (!selection.isCollapsed && selection.containsNode(region, true))
    || all("input", region).some((field) => field.value !== "" || field === document.activeElement);
}

function replace(region, fresh) {
  const controls = "a, button, summary";
  const focused = document.activeElement;
  const place = all(controls, region).indexOf(focused);
  const unfolded = new Map(all("details", region).map((details) => [details.id, details.open]));
  const known = new Set(all("[data-incident]", region).map((row) => row.dataset.incident));
  region.replaceChildren(...fresh.childNodes);
  all("details", region).forEach((details) => (details.open = unfolded.get(details.id) ?? details.open));
  if (place >= 0) {
    const link = focused.getAttribute("href");
    const now = all(controls, region);
    (now.find((control) => link && control.getAttribute("href") === link) ?? now[place])?.focus({preventScroll: true});
  }
  const arrived = all("[data-incident]", region).filter((row) => !known.has(row.dataset.incident));
  arrived.forEach((row) => row.classList.add("arrived"));
  if (arrived.length > 0) {
    const link = arrived[0].querySelector("a").cloneNode(true);
    delete link.dataset.row;
    toast("New here: ", link, arrived.length > 1 ? ` and ${arrived.length - 1} more` : "");
  }
}

/** Returns whether every region is now current. One that is being read or typed in is left for later. */
function redraw(page) {
  document.title = page.title;
  let complete = true;
  for (const region of all("[data-live]")) {
    const fresh = page.getElementById(region.id);
    if (fresh && fresh.innerHTML !== drawn.get(region.id)) {
      if (isInUse(region)) {
        complete = false;
      } else {
        drawn.set(region.id, fresh.innerHTML);
        replace(region, fresh);
      }
    }
  }
  return complete;
}

function showConnection(live, text) {
  const connection = byId("connection");
  connection.className = live ? "resolved" : "critical";
  if (connection.textContent !== text) {
    connection.textContent = text;
  }
}

async function poll() {
  try {
    const headers = version ? {"If-None-Match": version} : {};
    const response = await fetch(location.href, {headers, cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MILLIS)});
    if (response.status === 401 || (response.ok && byId("problem"))) {
      location.reload();
    } else if (response.ok) {
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      version = redraw(page) ? response.headers.get("ETag") : null;
    }
    const live = response.ok || response.status === 304 || response.status === 404;
    showConnection(live, live ? "Live" : "Not updating: the database is not answering");
  } catch {
    showConnection(false, "Not updating: the server is not answering");
  }
  setTimeout(poll, document.hidden ? 5 * POLL_MILLIS : POLL_MILLIS);
}

// Controls

/** Pages served over plain HTTP have no clipboard object. */
async function copy(button) {
  const command = button.previousElementSibling;
  let copied = true;
  try {
    await navigator.clipboard.writeText(command.textContent);
  } catch {
    getSelection().selectAllChildren(command);
    copied = document.execCommand("copy");
    if (copied) {
      getSelection().removeAllRanges();
    }
  }
  button.textContent = copied ? "Copied" : "Selected";
  setTimeout(() => (button.textContent = "Copy"), 1500);
}

async function resolve(form) {
  try {
    const body = JSON.stringify({reason: form.elements.reason.value});
    const response = await fetch(form.action, {method: "POST", headers: {"Content-Type": "application/json"}, body});
    if (response.ok) {
      form.reset();
      document.activeElement.blur();
    }
    toast(response.ok ? "Asked for it to be closed." : `Not resolved: ${(await response.json()).error}`);
  } catch {
    toast("Not resolved: the server is not answering.");
  }
}

function switchTheme() {
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
  remembered("theme", root.dataset.theme);
}

function step(by) {
  const rows = all("[data-row]");
  const next = rows[Math.max(0, Math.min(rows.length - 1, rows.indexOf(document.activeElement) + by))];
  next?.focus();
}

// A choice made with the pointer applies at once. Arrow keys pass through several on their way, so they wait for Apply.
let pointing = false;
addEventListener("pointerdown", () => (pointing = true));
addEventListener("change", (event) => {
  if (pointing && event.target.matches(".filters select")) {
    event.target.form.requestSubmit();
  }
});

addEventListener("submit", (event) => {
  const form = event.target;
  if (form.matches(".filters")) {
    event.preventDefault();
    const query = new URLSearchParams([...new FormData(form)].filter(([, value]) => value.trim() !== "")).toString();
    location.assign(location.pathname + (query ? `?${query}` : ""));
  } else if (form.matches(".resolve")) {
    event.preventDefault();
    resolve(form);
  }
});

addEventListener("click", ({target}) => {
  if (target.closest("[data-copy]")) {
    copy(target.closest("[data-copy]"));
  } else if (target.closest("#theme")) {
    switchTheme();
  } else if (target.closest("#show-keys")) {
    byId("keys").showModal();
  }
});

addEventListener("keydown", (event) => {
  pointing = false;
  if (event.ctrlKey || event.metaKey || event.altKey || byId("keys").open) {
    return;
  }
  if (event.target.matches("input, select")) {
    if (event.key === "Escape") {
      event.preventDefault();
      event.target.blur();
    }
  } else if (event.key === "/" && document.querySelector("[type=search]")) {
    event.preventDefault();
    document.querySelector("[type=search]").select();
  } else if (event.key === "j" || event.key === "k") {
    step(event.key === "j" ? 1 : -1);
  } else {
    all("[data-key]").find((control) => control.dataset.key === event.key)?.click();
  }
});

addEventListener("DOMContentLoaded", () => {
  if (document.body.dataset.polls === "true") {
    all("[data-live]").forEach((region) => drawn.set(region.id, region.innerHTML));
    showConnection(!byId("problem"), byId("problem") ? "Waiting" : "Live");
    setTimeout(poll, POLL_MILLIS);
  }
});
