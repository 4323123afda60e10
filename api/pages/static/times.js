// Times in a recording, as people type and read them.

/** Of `90`, `1:30`, `1:30.5` or `1:01:30,5`. `1.30` could mean two things, and is neither. */
export function secondsOf(typed) {
  if (!/^\d+((:[0-5]?\d){1,2}([.,]\d{1,3})?)?$/.test(typed.trim())) return NaN;
  return Math.round(1000 * typed.replace(",", ".").split(":").reduce((sum, part) => 60 * sum + Number(part), 0)) / 1000;
}

export function clock(seconds) {
  const hundredths = Math.round(seconds * 100), second = (hundredths % 6000) / 100;
  const minutes = Math.floor(hundredths / 6000), hours = Math.floor(minutes / 60);
  return `${hours ? `${hours}:${String(minutes % 60).padStart(2, "0")}` : minutes}:${second < 10 ? "0" : ""}${second}`;
}
