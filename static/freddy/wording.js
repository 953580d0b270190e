// Finds a card's forms in a text as app/engine/freddy/wording.py does. The forms come from the server.

const WORD = /(?:(?![\u02b9-\u02bf])[\p{L}\p{N}\u0300-\u036f])+/gu;

export function words(text) {
  return [...text.matchAll(WORD)].map((found) => ({
    plain: found[0].normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase(),
    start: found.index,
    end: found.index + found[0].length,
  }));
}

/** The [start, end] of each separate use of any of `forms`. Where two fit, the longer counts. */
export function mentions(text, forms) {
  const longest = Math.max(...forms.map((form) => form.split(" ").length));
  const spans = [];
  for (let at = 0; at < text.length; at++) {
    for (let length = longest; length > 0; length--) {
      const run = text.slice(at, at + length);
      if (!forms.includes(run.map((word) => word.plain).join(" "))) continue;
      spans.push([run[0].start, run.at(-1).end]);
      at += length - 1;
      break;
    }
  }
  return spans;
}
