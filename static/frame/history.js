// Dates in the reader's own time zone, which the server does not know.

for (const time of document.querySelectorAll("time")) {
  const date = new Date(1000 * Number(time.dataset.at));
  time.dateTime = date.toISOString();
  time.textContent = date.toLocaleDateString("en-GB", { dateStyle: "medium" });
}

export {};
