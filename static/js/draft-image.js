// The page that traces an image: choosing a file sends it.
"use strict";

document.getElementById("upload").addEventListener("change", (event) => event.target.files.length && event.currentTarget.requestSubmit());

// The old tracing goes, or its size and Invert would be carried over to the new image.
document.getElementById("upload").addEventListener("submit", () => document.getElementById("traced")?.remove());
