import { MAX_DESCRIPTION_LENGTH } from '@/lib/rules/limits';
import { button, element, replaceKeepingFocus } from './elements';
import { app } from './host';
import type { Notice } from './notice';
import type { Picker, Gallery } from './picker';
import { creditsText, isBeingDrawn, titleOf } from './subjects';
import { candidateTile, jobTile } from './tiles';

const galleries = element('div', { class: 'galleries' });
/** It stays in the page, or a screen reader would not read out what comes into it. */
const status = element('div', { role: 'status' });
const footer = element('footer');
document.body.append(element('main', {}, galleries, status, footer));

/** Kept by gallery, with what has been typed into them. */
const wishes = new Map<string, HTMLInputElement>();

function wishField(picker: Picker, { key, subject }: Gallery): HTMLInputElement {
  const field =
    wishes.get(key) ??
    element('input', {
      id: `wish ${key}`,
      value: picker.instruction,
      maxlength: String(MAX_DESCRIPTION_LENGTH),
      placeholder: 'What should differ? (optional)',
      'aria-label': `What should differ in the next option of ${titleOf(subject)}`,
    });
  wishes.set(key, field);
  return field;
}

function anotherRow(picker: Picker, gallery: Gallery): HTMLElement | undefined {
  const offer = picker.offerFor(gallery, '');
  if (!offer) return undefined;
  const field = wishField(picker, gallery);
  const repeat = picker.isBusy ? undefined : picker.unanswered.get(gallery.key);
  field.readOnly = Boolean(repeat);
  const label = (): string => {
    const credits =
      repeat?.maxCredits ?? (picker.offerFor(gallery, field.value) ?? offer).priceCredits;
    return `${repeat ? 'Try again' : 'Draw another'} · ${creditsText(credits)}`;
  };
  const draw = button(
    {
      id: `another ${gallery.key}`,
      isOff: picker.isBusy || (!repeat && gallery.jobs.some(isBeingDrawn)),
      onClick: () => picker.drawAnother(gallery, field.value),
    },
    label(),
  );
  // A long wish can raise the price.
  field.oninput = () => draw.replaceChildren(label());
  return element('div', { class: 'another' }, field, draw);
}

function gallerySection(picker: Picker, gallery: Gallery): HTMLElement {
  const tiles = [
    ...gallery.jobs.map(jobTile),
    ...gallery.candidates.map((candidate) => candidateTile(picker, candidate)),
  ];
  const model = picker.modelFor(gallery);
  const note = picker.offerFor(gallery, '')?.note;
  return element(
    'section',
    {},
    element(
      'header',
      {},
      element('h1', {}, titleOf(gallery.subject)),
      model && picker.may('generate') && element('small', {}, `Draws with ${model.label}`),
    ),
    element('ul', {}, ...tiles),
    anotherRow(picker, gallery),
    note && element('small', {}, note),
  );
}

function noticeBox(picker: Picker, { text, isProblem, shortfall, link }: Notice): HTMLElement {
  return element(
    'div',
    { class: isProblem ? 'notice problem' : 'notice' },
    element('p', {}, text),
    shortfall &&
      button({ id: 'ask', onClick: () => picker.askForCredits(shortfall) }, 'Ask for credits'),
    link && button({ id: 'link', onClick: () => app.openLink({ url: link.url }) }, link.label),
  );
}

function placeholder({ isReady, isBusy, notice }: Picker): HTMLElement | undefined {
  if (notice) return undefined;
  return isReady && !isBusy
    ? element('p', { class: 'blank' }, 'No candidates yet. Ask for some in the conversation.')
    : element('p', { class: 'blank drawing' }, 'Waiting for the pictures…');
}

let shownNotice: Notice | undefined;

function showNotice(picker: Picker): void {
  const notice = (shownNotice = picker.notice);
  replaceKeepingFocus(status, [notice && noticeBox(picker, notice)]);
  status.classList.toggle('leads', !!notice?.leads);
  // The button that was pressed may be far above it.
  if (notice?.isProblem && document.hasFocus()) status.scrollIntoView({ block: 'nearest' });
}

export function render(picker: Picker): void {
  const { notice, available } = picker;
  const sections = picker.galleries.map((gallery) => gallerySection(picker, gallery));
  replaceKeepingFocus(galleries, sections.length > 0 ? sections : [placeholder(picker)]);
  if (notice !== shownNotice) showNotice(picker);
  replaceKeepingFocus(footer, [
    available !== undefined && element('small', {}, `${creditsText(available)} available`),
    picker.hasMore &&
      button({ id: 'more', isOff: picker.isBusy, onClick: () => picker.showMore() }, 'Show older'),
  ]);
}
