/** A change set is listed under the id of its first version. The id of any of its versions finds it. */
export function changeSetIdOf(flowOrEpisodeId: string, version: number): string {
  return `changes_${flowOrEpisodeId.slice(-6)}_${version}`;
}
