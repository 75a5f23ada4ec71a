// Where the other scripts do not run, this fetches the page again and again. It is all ES5.

(function () {
  var PAUSE_MS = 3000, LOADING_MS = 8000;
  var main, band, shown, outOfTouch, isPartLost = false, hasBegun = false;

  function look() {
    var asking = new XMLHttpRequest();
    asking.open("GET", location.href);
    asking.setRequestHeader("Accept", "text/html");
    asking.responseType = "document";
    asking.timeout = PAUSE_MS;
    asking.onloadend = function () {
      if (main.getAttribute("data-following") && !isPartLost) return;
      var fresh = asking.response && asking.response.querySelector("main");
      band.className = "";
      band.hidden = Boolean(fresh) && asking.status === 200;
      band.textContent = fresh && !band.hidden ? fresh.textContent.replace(".", ". ") : outOfTouch;
      // A script or a style sheet that the network lost comes only with the whole page.
      if (band.hidden && (isPartLost || document.readyState !== "complete")) location.reload();
      else if (band.hidden && fresh.innerHTML !== shown) main.innerHTML = shown = fresh.innerHTML;
      setTimeout(look, PAUSE_MS);
    };
    asking.send();
  }

  function begin() {
    if (hasBegun) return;
    hasBegun = true;
    if (isPartLost || (main.getAttribute("data-stream") && !main.getAttribute("data-following"))) look();
  }

  addEventListener("error", function (event) {
    if (event.target.tagName === "SCRIPT" || event.target.rel === "stylesheet") isPartLost = true;
  }, true);
  document.addEventListener("readystatechange", function () {
    if (main) return begin();
    main = document.querySelector("main");
    band = document.getElementById("adrift");
    shown = main.innerHTML;
    outOfTouch = band.textContent;
    setTimeout(begin, LOADING_MS);
  });
})();
