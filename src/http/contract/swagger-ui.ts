import type { INestApplication } from '@nestjs/common';
import { SwaggerModule } from '@nestjs/swagger';
import { describeRoutes } from './openapi.js';
import { withRecordedAnswers } from './recorded-answers.js';

/** Swagger UI at /docs and the contract at /openapi.json, built when first asked for. */
export function serveContract(app: INestApplication): void {
  SwaggerModule.setup('docs', app, () => withRecordedAnswers(describeRoutes(app)), {
    jsonDocumentUrl: 'openapi.json',
    raw: ['json'],
    customSiteTitle: 'Parlour API',
    swaggerOptions: {
      validatorUrl: null,
      displayOperationId: true,
      // Unfolded, the list of schemas is drawn again at every click.
      defaultModelsExpandDepth: 0,
      plugins: [keepTextExamples],
    },
  });
}

type Sampler = (schema: unknown, mediaType: unknown, config: unknown, example: unknown) => unknown;

/**
 * Swagger UI rebuilds an XML example from its schema, which for a file gives an error message.
 * The source of this plugin is sent to the browser, so it can use nothing outside itself.
 */
function keepTextExamples(): object {
  return {
    afterLoad: ({ fn }: { fn: { getSampleSchema: Sampler } }): void => {
      const sample = fn.getSampleSchema;
      fn.getSampleSchema = (schema, mediaType, config, example) =>
        typeof example === 'string' ? example : sample(schema, mediaType, config, example);
    },
  };
}
