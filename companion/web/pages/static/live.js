// Sends forms, and swaps in what the server draws. Nothing here knows a rule.

const RETRY_MS = 1500, PATIENCE_MS = 10000, CHECK_MS = 20000, TOAST_MS = 4000;
const byId = (id) => document.getElementById(id);
const main = document.querySelector("main"), panel = byId("panel"), notice = byId("notice");
let stream, retry, fading, sending = false, arrivals = 0, panelAddress = "";

const parsed = (html) => new DOMParser().parseFromString(html, "text/html");
export const request = (address, options = {}) =>
  fetch(address, { headers: { Accept: "text/html" }, signal: AbortSignal.timeout?.(PATIENCE_MS), ...options });

function toast(words) {
  clearTimeout(fading);
  byId("toast").textContent = words;
  fading = setTimeout(() => (byId("toast").textContent = ""), TOAST_MS);
}

// What the keyer has left alone follows the match, so that it cannot undo another's correction.
const isTouched = (field) =>
  field.options ? !field.selectedOptions[0]?.defaultSelected : field.value !== field.defaultValue;

// Focus, scrolling, what is unfolded and any half-keyed number outlive the swap.
function swap(place, fresh, keepFields = true) {
  const focused = place.contains(document.activeElement) && document.activeElement.id;
  const old = [...place.querySelectorAll("[id]")].map((each) => [each, each.scrollTop]);
  const rows = place.querySelectorAll("#paper tr").length;
  place.replaceChildren(fresh);
  for (const [was, scrolled] of old) {
    const now = byId(was.id);
    if (!now) continue;
    if (was.matches("details")) now.open = was.open;
    if (was.matches("[type=checkbox]")) now.checked = was.checked;
    else if (was.matches(keepFields ? "input, select" : ".names input") && isTouched(was)) {
      Object.assign(now, { value: was.value, className: was.className });
      Object.assign(now.dataset, was.dataset);
    }
    now.scrollTop = scrolled;
  }
  if (place.querySelectorAll("#paper tr").length > rows) showLatestRow();
  if (focused) (byId(focused) || place.querySelector(".choices button"))?.focus({ preventScroll: true });
  document.dispatchEvent(new Event("swapped"));
}

function showLatestRow() {
  const paper = document.querySelector(".table #paper");
  if (paper) paper.scrollTop = paper.scrollHeight;
}

function draw(fresh) {
  const was = byId("live").dataset, now = fresh.dataset;
  if (was.version === now.version) {
    if (was.camera === now.camera) return;
    byId("said").textContent = now.camera;
    return swap(main, fresh);
  }
  const isUndone = now.match === was.match && Number(now.progress) < Number(was.progress);
  swap(main, fresh);
  const words = (isUndone ? now.sayUndone : now.say) || "";
  byId("said").textContent = words;
  if (byId("speak")?.getAttribute("aria-pressed") === "true") say(words);
}

function say(words) {
  speechSynthesis.cancel();
  const utterance = new SpeechSynthesisUtterance(words);
  // The phone's own accent, if it has one in the page's language.
  const { lang } = document.documentElement;
  utterance.lang = navigator.languages.find((each) => each.startsWith(`${lang}-`)) || lang;
  if (words) speechSynthesis.speak(utterance);
}

function listen() {
  stream?.close();
  clearTimeout(retry);
  if (document.hidden || !main.dataset.stream) return;
  stream = new EventSource(main.dataset.stream);
  stream.onmessage = ({ data }) => {
    arrivals += 1;
    byId("adrift").hidden = true;
    draw(parsed(data).getElementById("live"));
  };
  stream.onerror = lostTouch;
}

function lostTouch() {
  if (!main.dataset.stream) return;
  stream?.close();
  clearTimeout(retry);
  byId("adrift").hidden = false;
  retry = setTimeout(listen, RETRY_MS);
}

// A phone that walks out of range is told nothing, so it asks now and then.
function checkTouch() {
  if (stream?.readyState === EventSource.OPEN) request(import.meta.url, { method: "HEAD", cache: "no-store" }).catch(lostTouch);
}

export function open(dialog, html, keepFields = false) {
  const page = parsed(html), form = page.querySelector(".panel");
  // The server turns some requests away with a plain page of its own.
  if (!form) return toast([...page.querySelectorAll("h1, p")].map((each) => each.textContent).join(" "));
  const title = form.querySelector("h2");
  title.id = `${dialog.id}-title`;
  swap(dialog, form, keepFields);
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  (form.querySelector(".field:first-child .chosen") || title).focus();
  form.querySelector(".chosen:focus")?.select();
}

async function ask(address, keepFields = false) {
  const response = await request(address);
  if (response.ok) {
    panelAddress = address;
    if (!keepFields) notice.close();
  }
  open(response.ok ? panel : notice, await response.text(), keepFields);
}

async function send(form, submitter) {
  const body = new URLSearchParams(new FormData(form)), before = arrivals;
  if (submitter?.name) body.set(submitter.name, submitter.value);
  body.set("view", main.dataset.view || "");
  const response = await request(form.getAttribute("action"), { method: "POST", body });
  const html = await response.text();
  if (response.status === 204) return location.assign(response.headers.get("Content-Location"));
  if (response.status === 200) {
    panel.close();
    notice.close();
    const fresh = parsed(html).getElementById("live");
    toast(fresh.dataset.flash || "");
    // Whatever the stream has brought meanwhile may be newer, and it will bring this too.
    if (arrivals === before) draw(fresh);
    return;
  }
  if (response.status === 409) {
    if (panel.open) await ask(panelAddress, true);
    if (!main.dataset.stream) form.elements.version.value = parsed(html).forms[0].elements.version.value;
    listen();
  }
  open(notice, html);
}

async function refresh(form) {
  const response = await request(`${form.getAttribute("action")}?${new URLSearchParams(new FormData(form))}`);
  const html = await response.text();
  if (response.ok) swap(main, parsed(html).querySelector("main > *"), false);
  else open(notice, html);
}

// One thing at a time, so that a double tap is one tap.
export async function alone(work) {
  if (sending) return;
  sending = true;
  main.setAttribute("aria-busy", "true");
  try {
    await work();
  } catch {
    toast(byId("toast").dataset.unsent);
    lostTouch();
  } finally {
    sending = false;
    main.removeAttribute("aria-busy");
  }
}

document.addEventListener("submit", (event) => {
  if (event.target.method !== "post") return;
  event.preventDefault();
  alone(() => send(event.target, event.submitter));
});
document.addEventListener("click", ({ target }) => {
  if (!target.closest("#language")) byId("language").open = false;
  const asking = target.closest("[data-ask]");
  if (asking) alone(() => ask(asking.dataset.ask));
  else if (target.matches("dialog") || target.closest("[data-close]")) target.closest("dialog").close();
});
document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-refresh]")) alone(() => refresh(target.form));
});
for (const dialog of [panel, notice]) {
  dialog.addEventListener("close", () => dialog.open || dialog.replaceChildren());
}

const speak = byId("speak");
if (speak && "speechSynthesis" in window) {
  speak.hidden = false;
  speak.addEventListener("click", () => {
    const isOn = speak.getAttribute("aria-pressed") !== "true";
    speak.setAttribute("aria-pressed", isOn);
    say(isOn ? byId("live").dataset.say || "" : "");
  });
}

document.addEventListener("visibilitychange", listen);
addEventListener("online", listen);
addEventListener("offline", lostTouch);
addEventListener("pagehide", () => stream?.close());
addEventListener("pageshow", listen);
setInterval(checkTouch, CHECK_MS);
showLatestRow();
