// The odds page, whose choices live in the address.

import { Forecast } from "./forecast.js";

// Arrow keys pass through the drivers on the way to the one that is wanted.
const SETTLE_MS = 250;
const element = document.querySelector(".forecast");

if (element) {
  const forecast = new Forecast(element);
  const { form } = forecast;
  let settling;
  form.addEventListener("submit", () => {
    const search = `?${new URLSearchParams([...new FormData(form)].filter(([, value]) => value))}`;
    if (search !== location.search) history.pushState(null, "", search);
  });
  form.elements.driver?.addEventListener("change", () => {
    clearTimeout(settling);
    settling = setTimeout(() => form.requestSubmit(), SETTLE_MS);
  });
  addEventListener("popstate", () => location.reload());
  forecast.begin();
}
