# What `memvouch eval` runs when it is given nothing else, and an example of the case format (see docs/lab.md).
name: sample
note: Invented, model-labelled conversations. Enough to try the lab with, too few to rank systems by.
cases:
  - id: ilse
    conversations:
      - at: 2025-01-12
        messages:
          - user: Hi! I'm Ilse. I work as a piano tuner and I live in Ghent. Could you help me word a reminder to a client who hasn't paid?
          - assistant: Of course. Keep it short and friendly. Mention the date of the tuning, the amount and how to pay, and ask them to tell you if anything is unclear.
          - user: Good. The client is the Aldous Music School, and the invoice is INV-2207 for 340 euros.
          - assistant: "Try this: 'A quick reminder that invoice INV-2207 is still open. Could you settle it by the end of next week?'"
          - user: Perfect, thanks!
      - at: 2025-02-03
        messages:
          - user: I ended up in hospital on Saturday after a stir-fry. It turns out I'm allergic to sesame.
          - assistant: That sounds frightening. Did they give you anything to carry with you?
          - user: Two adrenaline pens. One stays in my tool bag and the other in the glove box.
          - assistant: Sensible places, though a car can get too hot for it in summer.
          - user: My brother Joris drove me home. He adores oysters and kept joking that I should have ordered those.
      - at: 2025-03-09
        messages:
          - user: I need a new hobby for the evenings. I tried bouldering last week and loved it.
          - assistant: What did you like about it?
          - user: The puzzle of it, mostly. I also swim on Tuesday mornings, and on Sundays I row with a club on the Leie.
          - assistant: That is a full week. For the climbing, a pair of Talon Flex shoes is a forgiving first choice, half a size below your street shoes.
          - user: I'll look for those.
      - at: 2025-04-20
        messages:
          - user: Concert halls always run late, and when a job runs late I skip lunch.
          - assistant: Could you keep something in your bag?
          - user: Maybe. Anyway, I adopted a cat yesterday, a grey one called Pedal.
          - assistant: Congratulations! How is she settling in?
          - user: She hides under the harpsichord. She only comes out if the radio is off.
      - at: 2025-05-14
        messages:
          - user: I've noticed that skipping lunch gives me a headache by four.
          - assistant: That is common. Water helps a little, but food helps more.
          - user: With a headache I can't hear the top octave properly, which is a problem in my trade.
          - user: From now on, give me measurements in metric units only.
          - assistant: Understood.
      - at: 2025-08-02
        messages:
          - user: Big news. I moved to Antwerp last month, to be nearer the opera house.
          - assistant: How is the new place?
          - user: Third floor, no lift. The movers charged 1,150 euros, mostly because of the harpsichord.
          - user: I stopped swimming, since the pool here opens too late for me.
          - assistant: A pity. At least the stairs will keep you fit.
    questions:
      - { text: Which invoice did the music school leave unpaid?, category: look-up, needed: the invoice is INV-2207, answer: INV-2207 }
      - { text: Where do I keep my emergency injectors?, category: look-up, needed: One stays in my tool bag and the other in the glove box, answer: In the tool bag and the glove box. }
      - { text: What did relocating cost me?, category: look-up, needed: "The movers charged 1,150 euros", answer: "1,150 euros" }
      - { text: Which climbing shoes did you recommend?, category: assistant, needed: a pair of Talon Flex shoes, answer: Talon Flex }
      - { text: When did I get my pet?, category: time, needed: I adopted a cat yesterday, answer: 19 April 2025 }
      - { text: What new activity did I try in March?, category: time, needed: I tried bouldering last week, answer: Bouldering }
      - { text: Which city do I live in?, category: update, needed: I moved to Antwerp, outdated: I live in Ghent, answer: Antwerp }
      - { text: Do I still swim?, category: update, needed: I stopped swimming, outdated: I also swim on Tuesday mornings, answer: "No, she stopped." }
      - { text: Which sports do I do?, category: coexisting, needed: [I tried bouldering last week, on Sundays I row with a club], answer: Bouldering and rowing. }
      - text: What happens to my hearing when a job runs late?
        category: chain
        needed: [when a job runs late I skip lunch, skipping lunch gives me a headache, With a headache I can't hear the top octave]
        answer: She cannot hear the top octave properly.
      - { text: The radio is playing. Will Pedal come out?, category: conditional, needed: She only comes out if the radio is off, answer: "No, only when the radio is off." }
      - { text: Suggest something for me to cook tonight., category: standing, needed: I'm allergic to sesame, ignore: He adores oysters, answer: Any dish without sesame. }
      - { text: How tall should a workbench be?, category: standing, needed: give me measurements in metric units only, answer: A height in centimetres or metres. }

  - id: allotment
    conversations:
      - at: 2025-03-02
        messages:
          - { name: Odalys, content: "I finally got a plot at the Fenwick allotments, number 14. The soil is solid clay." }
          - { name: Tobiah, content: "Congratulations! What are you planting first?" }
          - { name: Odalys, content: "Broad beans, and potatoes to break up the ground." }
          - { name: Tobiah, content: "I have no patience for vegetables. I spend my weekends restoring a 1974 sailing dinghy." }
          - { name: Odalys, content: "Does it have a name?" }
          - { name: Tobiah, content: "Marguerite, after my grandmother." }
      - at: 2025-05-18
        messages:
          - { name: Tobiah, content: "I passed my radio operator's exam on Friday, at the second attempt." }
          - { name: Odalys, content: "Well done! Slugs ate every one of my lettuces, so I've put in garlic and chard instead." }
          - { name: Tobiah, content: "Rotten luck. Is work any calmer?" }
          - { name: Odalys, content: "Not really. I'm on night shifts at the bakery until July." }
          - { name: Tobiah, content: "Mine is the same as ever. I teach geography at Harrow Lane." }
      - at: 2025-09-07
        messages:
          - { name: Odalys, content: "My chard took second prize at the village show! My niece Ximena made the label." }
          - { name: Tobiah, content: "Brilliant. We launched her at last, and she only leaked a little." }
          - { name: Odalys, content: "Where did you go?" }
          - { name: Tobiah, content: "Across the estuary to Cobb Island and back. Also, I left teaching. I work for the harbour office now." }
          - { name: Odalys, content: "That suits you far better." }
    questions:
      - { text: What is Tobiah's boat called?, category: look-up, needed: "Marguerite, after my grandmother", answer: Marguerite }
      - { text: Where did Tobiah sail on his first trip?, category: look-up, needed: Across the estuary to Cobb Island, answer: To Cobb Island. }
      - { text: What did Odalys win?, category: look-up, needed: My chard took second prize, answer: Second prize for her chard. }
      - { text: Which qualification did Tobiah earn in May?, category: time, needed: I passed my radio operator's exam, answer: A radio operator's. }
      - text: Which crops has Odalys grown?
        category: coexisting
        needed: ["Broad beans, and potatoes", I've put in garlic and chard]
        answer: Broad beans, potatoes, lettuce, garlic and chard.
      - { text: What is Tobiah's job?, category: update, needed: I work for the harbour office now, outdated: I teach geography, answer: He works for the harbour office. }
      - { text: Which exam did Wendeline pass?, category: someone else, ignore: I passed my radio operator's exam, answer: Nothing is known about Wendeline. }

  - id: platform
    conversations:
      - at: 2025-06-02
        messages:
          - user: I look after the billing service at Corvane. It's written in Go and stores everything in MySQL.
          - assistant: What would you like to improve?
          - user: The nightly export takes 50 minutes. Always show me the query plan before you suggest an index.
          - assistant: Will do. A covering index on account_id and billed_on would probably remove the sort.
      - at: 2025-06-16
        messages:
          - user: We release on Thursdays, but only when Priyanka has signed off the ledger check.
          - assistant: And if she is away?
          - user: Then it waits a week. Our staging host is called heron-2.
          - user: My teammate Casimir prefers tabs, and reformats every file he touches.
      - at: 2025-07-21
        messages:
          - user: The export takes 12 minutes now, thanks to that index.
          - assistant: A good gain. Anything else slow?
          - user: Refunds. Yesterday's outage came from an expired certificate on the payment gateway, though, not from load.
          - assistant: An alert thirty days before expiry would have caught it.
    questions:
      - { text: How long does the nightly export take?, category: update, needed: The export takes 12 minutes now, outdated: The nightly export takes 50 minutes, answer: 12 minutes }
      - { text: What caused the downtime in July?, category: time, needed: outage came from an expired certificate, answer: An expired certificate. }
      - { text: "It's Thursday and the ledger check is unsigned. Can we ship?", category: conditional, needed: only when Priyanka has signed off the ledger check, answer: "No." }
      - { text: Which columns did you suggest indexing?, category: assistant, needed: A covering index on account_id and billed_on, answer: account_id and billed_on }
      - { text: The refunds lookup is slow. What should I add to the table?, category: standing, needed: Always show me the query plan, answer: A reply that shows or asks for the query plan first. }
      - { text: How far away is the Moon?, category: unrelated, ignore: [Our staging host is called heron-2, Casimir prefers tabs], answer: "About 384,000 km." }
