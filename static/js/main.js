import "./fields.js";
import "./taps.js";
import "./options.js";
import "./page.js";
import "./live.js";
