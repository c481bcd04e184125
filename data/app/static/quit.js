// Nothing can be fetched once fnexx has quit, so the page carries its own farewell.

document.getElementById("quit").addEventListener("replied", () => {
  document.body.replaceChildren(document.getElementById("farewell").content);
});
