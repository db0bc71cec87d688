/** Unbroken, or grouped as cards print it, and not a part of a longer number, code, path or IBAN. */
const CARD_SHAPE =
  /(?<![\w/.-]|\b[A-Z]{2}\d\d(?: \w{4}){0,6} )(?![01]|20)(?:\d{13,19}|\d{4}([ \u00a0.-])(?:\d{6}\1\d{4,5}|\d{4}\1\d{4}\1\d{4}(?:\1\d{3}\b)?))(?!\w|[.-]\d)/g;
/** The prefixes and lengths of Visa, Mastercard and Mir, American Express, Diners Club, JCB, Discover and UnionPay. */
const ISSUED = /^(?:4\d{12}(?:\d{3}){0,2}|(?:5[0-8]|2[2-7])\d{14}|3[47]\d{13}|3[0689]\d{12}|(?:35|6\d)\d{14,17})$/;
/** One number in ten passes the Luhn check by chance. */
const OTHER_NUMBER =
  /\b(?:order|tracking|invoice|parcel|shipment|booking|ticket|serial|imei|isbn|reference|id)(?:[ _](?:number|no\.?|id|code))?(?: is| was)?["':#= ]{0,5}$/i;

export function redactCards(text: string): string {
  return text.replace(CARD_SHAPE, (number: string, _separator: string, offset: number) => {
    if (OTHER_NUMBER.test(text.slice(Math.max(0, offset - 30), offset))) return number;
    // Three digits after four groups end a long number, or else are the security code.
    return isCard(number) || isCard(number.replace(/\D\d{3}$/, "")) ? "[redacted card]" : number;
  });
}

function isCard(number: string): boolean {
  const digits = number.replace(/\D/g, "");
  const doubled = [...digits].reverse().map((digit, place) => Number(digit) * (1 + (place % 2)));
  return ISSUED.test(digits) && doubled.reduce((sum, value) => sum + (value > 9 ? value - 9 : value), 0) % 10 === 0;
}
