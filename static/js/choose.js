// Counts the tasks that a teacher has ticked or pasted.

{
  const form = /** @type {HTMLFormElement} */ (document.getElementById("choose"));
  const links = /** @type {HTMLTextAreaElement} */ (document.getElementById("links"));
  const status = /** @type {HTMLElement} */ (document.getElementById("chosen"));

  const count = () => {
    const chosen = form.querySelectorAll("[data-task]:checked").length + (links.value.match(/\S*\/\S+/g)?.length ?? 0);
    status.textContent = `${chosen} ${chosen === 1 ? status.dataset.one : status.dataset.other}`;
  };
  form.addEventListener("input", count);
  addEventListener("pageshow", count);
}
