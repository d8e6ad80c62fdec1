const sections = [...document.querySelectorAll("section")];
document.querySelector("input").addEventListener("input", ({ target }) => {
  const words = target.value.toLowerCase().split(/\s+/);
  for (const section of sections) {
    const rows = [...section.querySelectorAll("tbody tr")];
    for (const row of rows) {
      const text = [...row.cells].map((cell) => cell.textContent).join(" ").toLowerCase();
      row.hidden = !words.every((word) => text.includes(word));
    }
    section.hidden = rows.every((row) => row.hidden);
  }
  document.querySelector("main > p").hidden = sections.some((section) => !section.hidden);
});
