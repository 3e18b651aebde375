interface Saved {
  flowId: string;
  version: number;
  author: string;
  byAgent: boolean;
  /** The names of the fields that changed, and of the lists whose entries or order did. Absent if unknown. */
  changed?: string[];
}

/** A hint that something changed. The database holds the truth; a listener reads it from there. */
export type StudioEvent =
  | {
      type: 'job';
      jobId: string;
      workId: string;
      flowId: string | null;
      status: string;
      assetId?: string;
    }
  | ({ type: 'flow' } & Saved)
  | ({ type: 'episode'; episodeId: string } & Saved)
  | { type: 'members' }
  | { type: 'providers' }
  | { type: 'candidate'; flowId: string }
  | {
      type: 'review';
      flowId: string;
      reply?: { author: string; approves: boolean; withdraws: boolean; picture: string };
    }
  | { type: 'balance' };
