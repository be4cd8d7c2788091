// What the Go side sends. Package view says what each field means.

type Side = "x" | "o";
type Result = "win" | "draw" | "loss" | "no-win" | "no-loss" | "unknown";
/** A set of small boards, one bit each. */
type Mask = number;
/** A move's square and the boards then open, then the rest of a Position if that changes. */
type Step = number[];

interface Position {
  cells: string;
  toMove: Side;
  open: Mask;
  wonX: Mask;
  wonO: Mask;
  tied: Mask;
  shut: Mask;
  bigLine: Mask;
  /** 0 while the game goes on, then 1 for X, 2 for O and 3 for a draw. */
  status: number;
}

interface Standing { side: Side | ""; result: Result; label: string; words: string; scoreOfX: number }
interface Choice { result: Result; label: string; words: string; percent: number; line: Step[]; verdict?: Verdict }
interface Analysis { standing: Standing; choices: Choice[]; depth: number; book?: boolean; proofs: number }

interface Claim { side: Side | "tied"; boards: Mask }
interface Facts { sentTo: Mask; freeMove: boolean; falls: Claim[]; bigLines: Claim[] }
interface Reason { text: string; played: Facts; better?: Facts }
interface Verdict { mark: string; text: string; proved?: boolean; reason?: Reason; remark?: string }
interface Player { side: Side; name: string; accuracy: string; counts: number[] }

interface Review {
  facts: string;
  notes: { text: string; ply: number }[];
  players: Player[];
  analyses: Analysis[];
  verdicts: Verdict[];
}

interface RecordNode { parent: number; step: Step; mark?: string; before?: string[]; comments?: string[] }

interface GameRecord {
  title: string;
  tags?: { Name: string; Value: string }[];
  result?: string;
  start: string;
  rules: string;
  board: Position;
  notation?: string;
  names?: string[][];
  comments?: string[];
  nodes: RecordNode[];
}

// A review's file.

interface PlayerSummary {
  name: string;
  games: number;
  wins: number;
  draws: number;
  losses: number;
  winsThrown: number;
  phases: { name: string; moves: number; accuracy: string; counts: number[] }[];
}

interface GameEntry { title: string; place: string; error?: string; ending: string; plies: number; players: Player[] }
interface Overview { title: string; players: PlayerSummary[]; games: GameEntry[] }

// The server.

interface BookMove { choice: Choice; mirrors: number; nodes: string }

interface Reading { records: GameRecord[]; problems: string[]; notes: string[]; tab: string }

interface Session {
  run: string;
  rules: { name: string; summary: string }[];
  notations: string[];
  puzzleSets: string[];
  fullStrength: number;
  maxBytes: number;
  empty: GameRecord;
  opening: Reading | null;
}

// The pages' own.

type Child = Node | string | false | null | undefined | Child[];
type Keys = Record<string, () => void>;

/** What fills the page under its header. */
interface View { element: HTMLElement; keys: Keys }
