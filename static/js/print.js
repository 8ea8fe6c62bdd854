// The page that prints a nonogram.
"use strict";

document.getElementById("print").addEventListener("click", () => print());
