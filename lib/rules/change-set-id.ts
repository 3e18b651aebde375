/** A change set goes by its first version, and answers to any of them. */
export function changeSetIdOf(flowOrEpisodeId: string, version: number): string {
  return `changes_${flowOrEpisodeId.slice(-6)}_${version}`;
}
