/** Function words, which say nothing of what a text is about. Apostrophes are already gone. */
export const STOP_WORDS: ReadonlySet<string> = new Set(
  `a about above after again against all also am an and any are arent as at be because been before being below between
  both but by can cannot cant could couldnt did didnt do does doesnt doing done dont down during each ever few for from
  further had hadnt has hasnt have havent having he her here hers herself him himself his how i if in into is isnt it its
  itself im ive just me might more most must my myself no nor not now of off on once only onto or other our ours ourselves
  out over same shall she should shouldnt so some such than that thats the their theirs them themselves then there these
  they this those through to too under until up upon us very was wasnt we were werent what whats when where which while
  who whom whose why will with wont would wouldnt you your yours yourself yourselves`.split(/\s+/),
);

/** Forms that no suffix rule leads back to their word. Those that are also another common word are left out. */
export const IRREGULAR_FORMS: ReadonlyMap<string, string> = new Map(
  `become:became begin:began,begun bite:bitten blow:blew,blown break:broke,broken bring:brought build:built burn:burnt
  buy:bought catch:caught child:children choose:chose,chosen come:came deal:dealt dig:dug draw:drew,drawn dream:dreamt
  drink:drank,drunk drive:drove,driven eat:ate,eaten fall:fell,fallen feed:fed feel:felt fight:fought find:found
  fly:flew,flown foot:feet forget:forgot,forgotten forgive:forgave,forgiven freeze:froze,frozen get:got,gotten
  give:gave,given go:went,gone,goes goose:geese grow:grew,grown hang:hung hear:heard hide:hid,hidden hold:held keep:kept
  knife:knives know:knew,known lead:led learn:learnt lend:lent lose:lost make:made man:men mean:meant meet:met
  mouse:mice pay:paid person:people ride:rode,ridden ring:rang run:ran say:said see:saw,seen seek:sought sell:sold
  send:sent shake:shook,shaken shelf:shelves shoot:shot show:shown sing:sang,sung sink:sank,sunk sit:sat sleep:slept
  speak:spoke,spoken spend:spent stand:stood steal:stole,stolen strike:struck swim:swam,swum take:took,taken
  teach:taught tear:tore,torn tell:told think:thought throw:threw,thrown tooth:teeth understand:understood
  wake:woke,woken wear:wore,worn wife:wives win:won woman:women write:wrote,written`
    .split(/\s+/)
    .flatMap((entry) => {
      const [word = "", forms = ""] = entry.split(":");
      return forms.split(",").map((form): [string, string] => [form, word]);
    }),
);
