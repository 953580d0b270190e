// The pages that lead to a table: they remember a name, and carry a link's code into its form.

const name = document.querySelector("input[name=name]");
if (name) {
  name.value ||= localStorage.getItem("friday-name") ?? "";
  name.form.addEventListener("submit", () => localStorage.setItem("friday-name", name.value));
}

const resume = document.querySelector("#resume");
if (resume) {
  resume.action = location.pathname;
  resume.addEventListener("submit", () => (resume.elements.code.value = location.hash.slice(1)));
}
