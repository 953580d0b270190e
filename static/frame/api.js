// Calls to the table's JSON API. Players are known by their cookie, and spectators by their link's code.

const { root, table, watch } = document.body.dataset;

/**
 * A part of this page as HTML, or "" if it cannot be had.
 * @param {string} path
 */
export function fetchPart(path) {
  return fetch(`${document.body.dataset.base}/${path}`, { signal: AbortSignal.timeout(15000) })
    .then((response) => (response.ok ? response.text() : ""))
    .catch(() => "");
}

/** Resolves to {ok, data} or {ok, status, message}; it never throws. */
export async function call(method, path, body) {
  try {
    const response = await fetch(`${root}/api/tables/${table}${path ? "/" : ""}${path ?? ""}`, {
      method,
      headers: { "content-type": "application/json", ...(watch && { authorization: `Bearer ${watch}` }) },
      body: body === undefined ? undefined : JSON.stringify(body),
      signal: AbortSignal.timeout(15000),
    });
    const data = response.status === 204 ? null : await response.json();
    return response.ok ? { ok: true, data } : { ok: false, status: response.status, message: data.error.message };
  } catch {
    const advice = method === "GET" ? "Try again in a moment." : "That may or may not have gone through: look again once it is back.";
    return { ok: false, status: 0, message: `The server cannot be reached just now. ${advice}` };
  }
}
