// The page that traces an image: choosing a file sends it.
"use strict";

document.getElementById("upload").addEventListener("change", (event) => event.target.files.length && event.currentTarget.requestSubmit());
