import "./taps.js";
import "./fields.js";
import "./options.js";
import "./page.js";
import "./log.js";
import "./dock.js";
import "./pin.js";
import "./live.js";
