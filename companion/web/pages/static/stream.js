// Following the match, and saying so when that has stopped.

import { parsed, request, wordsOf } from "./request.js";
import { byId, main, showBand } from "./signs.js";
import { swap } from "./swap.js";

// The server beats every 3 seconds.
const SILENCE_MS = 8000, RETRY_MS = 1500;
let stream, retry, silence, turnedAway, shown = main.innerHTML, isFetching = false, isBehind = false;
export let arrivals = 0;

export function draw(fresh) {
  const was = byId("live").dataset, now = fresh.dataset;
  if (was.version === now.version) {
    if (was.camera === now.camera) return;
    byId("said").textContent = now.camera;
    return swap(main, [fresh]);
  }
  const isUndone = now.match === was.match && Number(now.progress) < Number(was.progress);
  swap(main, [fresh]);
  const words = (isUndone ? now.sayUndone : now.say) || "";
  byId("said").textContent = words;
  if (byId("speak")?.getAttribute("aria-pressed") === "true") say(words);
}

export function say(words) {
  speechSynthesis.cancel();
  const utterance = new SpeechSynthesisUtterance(words);
  // The phone's own accent, if it has one in the page's language.
  const { lang } = document.documentElement;
  utterance.lang = navigator.languages.find((each) => each.startsWith(`${lang}-`)) || lang;
  if (words) speechSynthesis.speak(utterance);
}

// For a page whose stream says only that the match has changed.
async function fetchAgain() {
  isBehind = true;
  if (isFetching) return;
  isFetching = true;
  try {
    while (isBehind) {
      isBehind = false;
      const { ok, page } = await request(location.href), fresh = page.querySelector("main");
      if (!ok) return lostTouch(wordsOf(page));
      if (shown !== (shown = fresh.innerHTML)) swap(main, fresh.childNodes);
    }
    if (stream.readyState === EventSource.OPEN) heard();
  } catch {
    lostTouch();
  } finally {
    isFetching = false;
  }
}

function heard() {
  turnedAway = undefined;
  showBand(false);
  clearTimeout(silence);
  silence = setTimeout(lostTouch, SILENCE_MS);
}

function stop() {
  stream?.close();
  clearTimeout(retry);
  clearTimeout(silence);
  silence = null;
}

export function listen() {
  if (document.hidden || !main.dataset.following) return stop();
  stream?.close();
  clearTimeout(retry);
  // Only hearing from the server puts off the warning.
  silence = silence || setTimeout(lostTouch, SILENCE_MS);
  let isDrawn = false;
  const opened = (stream = new EventSource(main.dataset.stream));
  opened.onmessage = ({ data }) => {
    arrivals += 1;
    isDrawn = true;
    if (!main.dataset.view) return fetchAgain();
    draw(parsed(data).getElementById("live"));
    heard();
  };
  opened.addEventListener("beat", () => isDrawn && !isFetching && heard());
  opened.onerror = () => {
    if (opened.readyState === EventSource.CLOSED) askWhy();
    lostTouch(turnedAway);
  };
}

// A stream that is refused does not say why.
async function askWhy() {
  const before = arrivals, answer = await request(main.dataset.stream).catch(() => null);
  if (arrivals !== before) return;
  turnedAway = answer && !answer.ok ? wordsOf(answer.page) || undefined : undefined;
  showBand(true, turnedAway);
}

function lostTouch(words) {
  if (!main.dataset.following) return;
  stop();
  showBand(true, words);
  retry = setTimeout(listen, RETRY_MS);
}

document.addEventListener("visibilitychange", listen);
addEventListener("online", listen);
addEventListener("offline", () => lostTouch());
addEventListener("pagehide", stop);
addEventListener("pageshow", ({ persisted }) => persisted && listen());
// Otherwise fallback.js takes over.
if (main.dataset.stream && main.replaceChildren) {
  main.dataset.following = "yes";
  showBand(false);
  listen();
}
