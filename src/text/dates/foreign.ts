import type { Period } from "../../domain/time.ts";
import type { Calendar, CalendarUnit } from "./calendar.ts";

const PHRASES: readonly (readonly [CalendarUnit, number, string])[] = [
  ["day", -2, "前天|一昨日|anteayer|avant-hier|vorgestern|anteontem|позавчера"],
  ["day", -1, "昨天|昨晚|昨日|어제|ayer|anoche|hier soir|hier matin|gestern|ieri|ontem|gisteren|wczoraj|вчера"],
  ["day", 0, "今天|今晚|今日|오늘|hoy|aujourd'hui|aujourd’hui|heute|oggi|hoje|vandaag|dzisiaj|сегодня"],
  ["day", 1, "明天|明晚|明日|내일|demain|domani|amanhã|jutro|завтра"],
  ["day", 2, "后天|pasado mañana|après-demain|übermorgen|dopodomani|послезавтра"],
  [
    "week",
    -1,
    "上周|上个星期|先週|semana pasada|semaine dernière|letzte woche|settimana scorsa|semana passada|прошлой неделе",
  ],
  ["week", 1, "下周|下个星期|来週|próxima semana|semaine prochaine|nächste woche|prossima settimana|следующей неделе"],
  ["month", -1, "上个月|先月|mes pasado|mois dernier|letzten monat|mese scorso|mês passado|прошлом месяце"],
  ["month", 1, "下个月|来月|próximo mes|mois prochain|nächsten monat|prossimo mese|próximo mês|следующем месяце"],
  ["year", -1, "去年|año pasado|année dernière|letztes jahr|anno scorso|ano passado|прошлом году"],
  ["year", 1, "明年|来年|próximo año|année prochaine|nächstes jahr|prossimo anno|próximo ano|следующем году"],
];

const MEANINGS = new Map(
  PHRASES.flatMap(([unit, ahead, phrases]) => phrases.split("|").map((phrase) => [phrase, { unit, ahead }] as const)),
);

/** The commonest ways to name a time outside English. */
export const FOREIGN_TIME = String.raw`(?<![a-zà-ÿа-я])(?:${[...MEANINGS.keys()].join("|")})(?![a-zà-ÿа-я])|(?:(\d{4})年)?(\d\d?)月(?:(\d\d?)[日号])?`;

export function readForeignTime([phrase, year, month, day]: RegExpMatchArray, calendar: Calendar): Period | undefined {
  const meaning = MEANINGS.get(phrase.toLowerCase());
  if (meaning) return calendar.unit(meaning.unit, meaning.ahead);
  if (!(Number(month) >= 1 && Number(month) <= 12)) return undefined;
  const [y, m] = [Number(year ?? calendar.year), Number(month) - 1];
  return day ? calendar.date(y, m, Number(day)) : calendar.months(y, m);
}
