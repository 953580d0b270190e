// Short messages: toasts, lines for screen readers, and the banner for a marked moment.

const toasts = document.querySelector("#toasts");
const announcements = document.querySelector("#announcements");
const banner = document.querySelector("#moment");
const moments = [];

function paragraph(text, parent, life) {
  const line = Object.assign(document.createElement("p"), { textContent: text });
  parent.append(line);
  setTimeout(() => line.remove(), life);
  return line;
}

export function toast(text) {
  for (const old of [...toasts.children].reverse().filter((line, n) => n > 1 || line.textContent === text)) old.remove();
  paragraph(text, toasts, 3000 + 40 * text.length).className = "toast";
}

export function announce(text) {
  paragraph(text, announcements, 8000);
}

export function moment(title, text) {
  if (moments.push([title, text]) > 3) moments.splice(1, 1);
  if (moments.length === 1) showMoments();
}

async function showMoments() {
  while (moments.length) {
    [banner.firstChild.textContent, banner.lastChild.textContent] = moments[0];
    banner.hidden = false;
    await new Promise((resume) => setTimeout(resume, 2000));
    moments.shift();
  }
  banner.hidden = true;
}
