import { defineOperation } from '@/lib/platform/define-operation';
import type { ProviderServices } from '@/lib/providers/catalog/catalog';
import { addSampleSeriesContract } from './add-sample-series.contract';
import { saveFlow } from './save-flow';

const SAMPLE_SERIES = {
  name: 'The Last Post to Ceres',
  visualStyle: 'Flat editorial illustration, warm colours, clean shapes and soft shading.',
  spacesuitDesign:
    'A white postal-service pressure suit with orange trim and a round glass helmet.',
  characters: [
    {
      name: 'Captain Imara',
      visualDescription:
        'A woman in her forties with dark brown skin and short curly black hair. She wears a mustard yellow jacket over a white shirt, navy trousers and brown boots.',
      outfits: [
        { name: 'Harbour gala', description: 'A long emerald green dress and gold shoes.' },
      ],
    },
    {
      name: 'Old Tobben',
      visualDescription:
        'The mail sorter: a stout man in his seventies with fair skin, a bald head, a full grey beard and round glasses. He wears a rust red sweater and grey trousers.',
    },
    {
      name: 'Pim',
      visualDescription:
        'A 9-year-old stowaway, a girl with freckled light skin and red hair in two buns. She wears blue overalls over a yellow t-shirt, and red sneakers.',
    },
    {
      name: 'Navigator Sefu',
      visualDescription:
        'A slim man in his twenties with tan skin and wavy dark brown hair, clean-shaven. He wears a long teal coat, a cream scarf, black trousers and black boots.',
    },
  ],
};

export const addSampleSeries = defineOperation(
  addSampleSeriesContract,
  (services: ProviderServices, call, input) =>
    saveFlow.run(services, call, { ...SAMPLE_SERIES, ...input }),
);
