// What the page says, in the language of the moment.

import { language, setLanguage, tr } from "./catalogue";
import { lessons } from "./lessons/words";

const count = (number: number): string => number.toLocaleString("en");
const result = (value: string): string =>
  ({ win: tr("win"), "no win": tr("no win"), loss: tr("loss"), draw: tr("draw") })[value] ?? value;

const words = () => ({
  tagline: tr("Rules in; winner, move and proved formula out."),
  views: {
    home: tr("Home"),
    lesson: tr("Lesson"),
    play: tr("Play"),
    explore: tr("Explore"),
    values: tr("Values"),
    drafts: tr("Drafts"),
  },
  otherLanguage: tr("中文"),
  theme: tr("Theme"),
  themes: { auto: tr("System"), light: tr("Light"), dark: tr("Dark") },

  introduction: tr(
    "Bouton solves games for two players in which nothing is hidden and nothing is left to chance. Play against it, and it shows where you went wrong. Or write a game's rules in a few lines of Python, like these, and it finds who wins, guesses the formula and proves it.",
  ),
  tryRules: tr("Try these rules"),
  seeGallery: tr("See all games"),
  lessonsTitle: tr("Three short lessons"),
  beginLesson: tr("Begin"),
  builtInGames: tr("Built-in games"),
  exampleGames: tr("Games from rule files, which you can edit"),
  aboutSums: tr("Several games side by side. On your turn you move in any one of them."),
  lessons: lessons(),
  stepOf: (lesson: string, step: number, all: number): string =>
    tr("{}, step {} of {}", lesson, step, all),
  previous: tr("Previous"),
  next: tr("Next"),
  allLessons: tr("All lessons"),
  machineProof: tr("Bouton's own proof"),
  aboutMachineProof: tr(
    "Bouton looks for it here and now, from nothing but the rules and the formula.",
  ),

  show: tr("Show"),
  runAgain: tr("Run again"),
  error: tr("Error:"),
  unknown: tr("Unknown:"),
  unreachable: tr("The server does not answer. Start it again with bouton serve."),
  noToken: tr(
    "This page lacks the server's token. Open the address that bouton serve printed, with its ?token=. This tab then carries on.",
  ),
  working: tr("Working"),
  cancel: tr("Cancel"),
  cancelled: tr("Cancelled."),
  progress: (seconds: string, positions: number): string =>
    positions ? tr("{} s, {} positions", seconds, count(positions)) : tr("{} s", seconds),
  outcomes: { win: tr("wins"), loss: tr("loses"), draw: tr("draws") },

  game: tr("Game"),
  yourRules: tr("Your rules, from Explore"),
  aSum: tr("A sum of games"),
  position: tr("Position"),
  youMove: tr("You move"),
  sides: { first: tr("first"), second: tr("second") },
  firstPlayer: tr("Who starts"),
  misere: tr("Misère: who cannot move wins"),
  underMisere: (rules: string): string =>
    tr(
      "{} In misère play, who cannot move wins.",
      rules.replace(tr("Who cannot move loses."), "").replace("  ", " ").trim(),
    ),
  yourTurn: tr("Your move"),
  thinking: tr("Bouton is thinking…"),
  notReplied: tr("Bouton has not replied"),
  youAre: (name: string): string => tr("You are {}.", name),
  results: { win: tr("You win!"), loss: tr("Bouton wins."), draw: tr("It is a draw.") },
  lead: (points: string): string => tr("Your lead: {}", points),
  pickedLead: (points: string): string => tr("Your lead in the picked colours: {}", points),
  you: tr("You"),
  undo: tr("Undo"),
  restart: tr("New game"),
  showWorths: tr("Show what each move is worth"),
  showWhy: tr("Show why"),
  why: tr("Why"),
  prospects: {
    win: tr("You can win from here."),
    loss: tr("You lose against best play."),
    draw: tr("Best play gives a draw."),
  },
  moves: tr("Moves"),
  noMoves: tr("There is no move."),
  someMoves: (shown: number, all: number, isExact: boolean): string =>
    isExact
      ? tr("Only {} of the {} moves are offered.", count(shown), count(all))
      : tr(
          "Only {} of at least {} moves are offered.",
          count(shown),
          count(Math.max(all, shown + 1)),
        ),
  withAllBest: tr("Every best move is among them."),
  allLose: tr("The others lose too."),
  withOneBest: tr("A best move is among them."),
  moreMoves: tr("Offer more moves"),
  typeOthers: tr("You can type another."),
  rulesChanged: tr("Explore has other rules or another domain by now. This game keeps its own."),
  playCertificate: tr("Play against the certificate"),
  certified: tr("Bouton plays by the certificate."),
  playChanged: tr("New game from Explore"),
  chooseAnew: tr("Choose anew"),
  goOn: tr("Click the rest of the move."),
  finishOrGoOn: tr("Click more for a longer move, or:"),
  pickOne: tr("Which move?"),
  typeMove: tr("Or type a move"),
  playIt: tr("Play it"),
  history: tr("The game so far"),
  score: tr("score"),
  heap: (number: number): string => tr("Heap {}", number),
  stair: (number: number): string => tr("Stair {}", number),
  part: (number: number): string => tr("Part {}", number),
  stone: (heap: string, left: number): string => tr("{}: leave {}", heap, left),
  pin: (heap: string, number: number): string => tr("{}: stone {}", heap, number),
  gap: (heap: string, before: number): string => tr("{}: split after {}", heap, before),
  coin: (name: string, face: string): string =>
    face === "heads" ? tr("Coin {}, heads", name) : tr("Coin {}, tails", name),
  numberAt: (number: string, place: number): string => tr("{}, in place {}", number, place),
  vertex: (name: string): string => tr("Vertex {}", name),
  edge: (from: string, to: string, colour: string): string =>
    tr("Edge {}-{}, {}", from, to, { b: tr("blue"), r: tr("red") }[colour] ?? tr("green")),
  nothingLeft: tr("Nothing is left."),
  lastMove: tr("last move"),
  holds: (player: string, count: string): string => tr("{} has {}.", player, count),
  stairsHelp: tr("Click a stone to move it one stair down, with all after it."),
  pinsHelp: tr("Click the first and the last stone that you take, or one stone twice."),
  gapsHelp: tr("Click the scissors to split a heap. The smaller piece is then drawn first."),
  severalHelp: tr("To take from several heaps, click a stone in each."),
  coinsHelp: tr("Click the coins to turn over. Gold ones show heads."),
  numbersHelp: tr("Click the number at either end."),
  verticesHelp: tr("Click a vertex."),
  marksHelp: tr(
    "One that is marked L or R is open to that player alone. X is Left's colour, and O is Right's.",
  ),
  edgesHelp: tr(
    "Click an edge to cut it. Blue ones are Left's, red ones Right's, and green ones anybody's.",
  ),
  fanHelp: tr("Click one of the moves under a position."),
  stonesHelp: tr("Click a stone to take it, with all after it."),
  boardHelp: tr("Click the cells of a move, one after another."),
  marblesHelp: tr("Pick a colour: you discard one marble of it, and Bouton all of its own."),
  colour: (number: number): string => tr("Colour {}", number),
  pickedBy: (name: string): string => tr("picked: {}", name),
  cells: {
    empty: tr("empty"),
    "out-of-play": tr("out of play"),
    left: tr("Left's"),
    right: tr("Right's"),
    neutral: tr("a piece"),
  } as Record<string, string>,
  noMistake: tr("You made no mistake."),
  lostFromStart: tr("You made no mistake: the game was lost from the start."),
  threwAway: (turn: number, had: string): string =>
    had === "win"
      ? tr("Move {} threw the win away.", turn)
      : tr("Move {} threw the draw away.", turn),
  costPoints: (turn: number, points: string): string =>
    tr("Move {} cost you {} in points.", turn, points),
  youPlayed: tr("You played"),
  betterWas: tr("Better was"),

  rules: tr("Rules"),
  example: tr("Example"),
  ownRules: tr("Your own"),
  editorHelp: tr("Tab indents. To leave the editor, press Esc and then Tab."),
  playRules: tr("Play them"),
  printed: tr("What the rules printed"),
  table: tr("Table"),
  where: tr("Only where"),
  domainTitle: tr("What a box takes"),
  domainHelp: [
    tr("One value: 7, (1, 2) or TT..FF."),
    tr("A range: 0..40, or with a parameter, 0..3*M."),
    tr("Some values: each(2, 3, 5)."),
    tr("Lists of one to three numbers: [0..7]*1..3. Strings of four letters: ['TF.']*4."),
    tr("Let one or two numbers vary to see a picture."),
  ],
  slip: (name: string, text: string, mend: string): string =>
    tr("{} = {} is not read as several numbers. Write {}.", name, text, mend),
  useInstead: (mend: string): string => tr("Use {}", mend),
  valuesForMover: tr("Each value is for the player to move."),
  valuesFor: (player: string): string => tr("Each value is for {}, who moves first.", player),
  keys: { win: tr("the mover wins"), draw: tr("a draw") },
  showMore: tr("Show more"),
  replaces: (name: string, value: string, own: string): string =>
    tr("{0} = {1} takes the place of the rules' {0} = {2}.", name, value, own),
  stale: tr("The picture is of earlier rules, or of an earlier domain."),
  quantity: tr("Quantity"),
  quantities: {
    "": tr("Automatic"),
    win: tr("Who wins"),
    grundy: tr("Grundy value"),
    score: tr("Score"),
  },
  display: tr("Display"),
  displays: {
    "": tr("Automatic"),
    table: tr("Table"),
    scatter: tr("Scatter"),
    heat: tr("Heat map"),
  },
  needsNumbers: tr("That display needs ranges of numbers, so here is the table."),
  sampled: (seed: number): string =>
    tr("The domain is too large, so this is a sample with seed {}.", seed),
  firstRows: (shown: number, all: number): string => tr("The first {} of {}.", shown, count(all)),
  losing: tr("the mover loses"),
  notComputed: tr("not computed"),
  crowded: tr("There are more cells than pixels, so some colours are not shown."),
  plotHelp: tr("Click a cell for its moves, or use the arrow keys and Enter."),
  saveRules: tr("Save rules"),
  saveCsv: tr("Save CSV"),
  saveSvg: tr("Save SVG"),
  movesAt: (place: string): string => tr("Moves at {}", place),
  playFromHere: tr("Play from here"),
  formula: tr("Formula"),
  guess: tr("Guess the formula"),
  noFormula: tr("No formula was found."),
  claims: {
    win: tr("The player to move wins exactly when"),
    grundy: tr("The Grundy value is"),
    score: tr("The score is"),
  } as Record<string, string>,
  checkedOn: (positions: number): string =>
    tr("Checked on {} positions. That is no proof.", count(positions)),
  provedFor: (range: string): string => tr("Proved for {}.", range),
  guessGrundy: tr("Guess the Grundy value instead"),
  ownFormula: tr("Check your own"),
  readAs: {
    win: tr("It is read as saying when the mover wins."),
    grundy: tr("It is read as the Grundy value."),
    score: tr("It is read as the score."),
  } as Record<string, string>,
  holdsOnAll: (positions: number): string => tr("It holds on all {} positions.", count(positions)),
  holdsOnSample: (positions: number, seed: number): string =>
    tr(
      "No counterexample in a sample of {} positions, with seed {}. The rest of the domain has not been checked, and it may fail there.",
      count(positions),
      seed,
    ),
  refuted: (place: string, claimed: string, exact: string): string =>
    tr("Refuted at {}: it gives {}, and the answer is {}.", place, result(claimed), result(exact)),
  proveGuess: tr("Prove the guess"),
  proveOwn: tr("Prove yours"),
  proof: tr("Proof"),
  noEnds: tr("Drop the upper ends of the ranges: 0.. for 0..40"),
  verdicts: {
    proved: tr("Proved."),
    refuted: tr("The claim is false."),
    unknown: tr("Neither proved nor refuted."),
  },
  proofHelp: tr("Once there is a formula, Bouton can try to prove it for positions of every size."),
  program: tr("Program"),
  layout: tr("Input and output"),
  layoutHelp: tr(
    "t: is the number of tests. Then come the names that a test gives, with a[n] for a list, and after -> the words for a win and a loss.",
  ),
  language: tr("Language"),
  programGuess: tr("Write it from the guess"),
  programOwn: tr("Write it from yours"),
  untested: tr("It is as right as its formula, and has not been run. It reads and writes"),
  fromRefuted: tr("This formula has been refuted above, so the program gives wrong answers."),
  saveProgram: tr("Save program"),
  copy: tr("Copy"),
  saveLatex: tr("Save LaTeX"),
  miserePlay: tr("Misère play"),
  quotientHelp: tr(
    "If the last move loses, each heap is an element of the game's quotient, and a sum of heaps is their product.",
  ),
  heapsUpTo: tr("Heaps up to"),
  allHeaps: tr("all"),
  findQuotient: tr("Find the quotient"),
  quotientSize: (order: number, losing: number, largest?: number): string =>
    tr(
      "The quotient of {} has order {}, and the mover loses {} of its elements.",
      largest === undefined ? tr("all heaps") : tr("the heaps up to {}", largest),
      order,
      losing,
    ),
  quotientParts: {
    generators: tr("Generators"),
    relations: tr("Relations"),
    losing: tr("The mover loses"),
    heaps: tr("The heaps, from 0"),
  },
  heapsRepeat: (from: number, period: number): string =>
    tr("From heap {} on they repeat, with period {}.", from, period),

  expression: tr("Expression"),
  expressionHelp: tr("One on each line. Click a result to see it in full."),
  line: (number: number): string => tr("Line {}", number),
  factsOf: (value: string): string => tr("The game {}", value),
  zoomIn: tr("Zoom in"),
  zoomOut: tr("Zoom out"),
  fit: tr("Fit"),
  notation: tr("Notation"),
  notationHelp: tr("A click adds the example as a new line."),
  topics: {
    numbers: tr("Numbers: how many moves Left is ahead"),
    options: tr("Left's options | Right's options"),
    nimbers: tr("Heaps of Nim"),
    ups: tr("Up, down and tiny: smaller than any number"),
    switches: tr("Hot games, in which both want to move"),
    comparisons: tr("Comparisons. <> is confused with"),
    variables: tr("Variables. A ; hides a result"),
    functions: tr("Functions"),
    positions: tr("Positions of the built-in games"),
    loopy: tr("Games that may never end"),
    misere: tr("Misère play"),
  },
  thermograph: tr("Thermograph"),
  tree: tr("Game tree"),
  treeHelp: tr(
    "Blue moves are Left's. Numbers are not opened, and past 300 nodes the last ones are marked (cut).",
  ),
  measures: {
    class: tr("Outcome class"),
    "left-stop": tr("Left stop"),
    "right-stop": tr("Right stop"),
    mean: tr("Mean"),
    temperature: tr("Temperature"),
    birthday: tr("Birthday"),
    "left-options": tr("Left options"),
    "right-options": tr("Right options"),
  },

  draftsTitle: tr("All that you have typed"),
  draftsAreIn: (folder: string): string =>
    tr("The newest comes first. The files are in {}.", folder),
  noDrafts: tr("Nothing has been typed yet."),
  olderDrafts: tr("Show older drafts"),
  open: tr("Open"),
  unsaved: (port: string): string =>
    tr("Your latest typing is only in this browser, until bouton serve takes it on port {}.", port),

  noEngine: tr("The solver could not be fetched. Check the connection, and try again."),
  fetchingZ3: tr("Fetching the prover Z3, which is 9 MB."),
  tooLong: tr("the time limit of 60 s was reached."),
  tooDeep: tr(
    "the game goes deeper than this browser can follow. A newer browser may, and Bouton on your own computer can.",
  ),
  draftsAreHere: tr("The newest comes first. They are kept in this browser."),
  notKept: tr("This browser cannot keep your typing. The address of the page still holds it."),
  /** As the solver words it. */
  left: tr("Left"),
  right: tr("Right"),
  provedBy: (method: string): string => tr("Proved by {}.", method),
  claim: (claim: string): string => tr("Claim: {}", claim),
  formulaWas: (checked: string): string => tr("The formula was {}.", checked),
});

export let t = words();

export function speak(name: string): void {
  setLanguage(name);
  t = words();
  document.documentElement.lang = language() === "zh" ? "zh-Hans" : "en";
}
