// Asking the server. It throws unless the whole answer comes in time.

export const parsed = (html) => new DOMParser().parseFromString(html, "text/html");
export const pause = (ms) => new Promise((done) => setTimeout(done, ms));

export async function request(address, { patience = 10000, headers, ...options } = {}) {
  const limit = new AbortController(), timer = setTimeout(() => limit.abort(), patience);
  try {
    const response = await fetch(address, { headers: { Accept: "text/html", ...headers }, signal: limit.signal, ...options });
    const isStream = response.headers.get("Content-Type")?.includes("event-stream");
    return Object.assign(response, { page: parsed(isStream ? "" : await response.text()) });
  } finally {
    clearTimeout(timer);
    limit.abort();
  }
}

// The server turns some requests away with a plain page of its own.
export const wordsOf = (page) => [...page.querySelectorAll("h1, p")].map((each) => each.textContent).join(" ");
