import { delegate } from "./state.js";

delegate("click", "[data-print]", () => print());
