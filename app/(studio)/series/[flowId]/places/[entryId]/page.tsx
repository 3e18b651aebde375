export { default } from '../../cast/[entryId]/page';
