interface Words {
  action: string;
  dialogue: string;
  prompt?: string;
}

/** What a shot shows. Some shot lists and agents write that as its prompt, and give no other words. */
export function actionOf({ action, dialogue, prompt = '' }: Words): string {
  return action || dialogue ? action : prompt;
}
