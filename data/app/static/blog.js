// Copying a post or one of its pictures. The server has written every form of it.

import { toast } from "./forms.js";

const page = document.querySelector(".blogging");
const text = (id, type) => new Blob([document.getElementById(id).value], { type });

function contents({ picture, copy, rich }) {
  // A promise, since the browser allows the copy only straight after the click.
  if (picture) return { "image/png": fetch(picture).then((reply) => reply.blob()) };
  const plain = { "text/plain": text(copy, "text/plain") };
  return rich ? { ...plain, "text/html": text(rich, "text/html") } : plain;
}

page.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy], [data-picture]");
  if (!button) return;
  try {
    await navigator.clipboard.write([new ClipboardItem(contents(button.dataset))]);
    toast(page.dataset.copied);
  } catch {
    toast(page.dataset.refused).className = "refusal";
  }
});
