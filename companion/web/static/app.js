// Shows each drawing that the host sends, and sends back each tap.

const screen = document.getElementById("screen");
const { link, page } = document.body.dataset;
const query = new URLSearchParams({ page, lang: document.documentElement.lang });

new EventSource(`${link}/events?${query}`).onmessage = ({ data }) => {
  const { step, html } = JSON.parse(data);
  screen.innerHTML = html;
  screen.dataset.step = step;
};

screen.addEventListener("click", ({ target }) => {
  const key = target.closest("button")?.value;
  if (!key) return;
  const body = JSON.stringify({ step: Number(screen.dataset.step), key });
  fetch(`${link}/tap?${query}`, { method: "POST", body, headers: { "Content-Type": "application/json" } });
});
