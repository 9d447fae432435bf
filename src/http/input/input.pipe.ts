import { type ArgumentMetadata, ValidationPipe } from '@nestjs/common';
import * as classTransformer from 'class-transformer';
import * as classValidator from 'class-validator';
import { fieldIssue, type Issue, MAX_ISSUES, Rejection } from '../../common/rejection.js';
import { BoundedCopy, type InputBounds } from './bounded-copy.js';
import { issuesOf } from './validation-issues.js';

/** The longest list in a request that is not an upload is a dice script, of 10,000 faces. */
const USUAL_BOUNDS = { objects: 500, items: 12_000 };
const EMPTY = Object.freeze({});

/** Nest's `ValidationPipe`, with bounds on deep or long input, and with Parlour's errors. */
export class InputPipe extends ValidationPipe {
  constructor(private readonly bounds: InputBounds = USUAL_BOUNDS) {
    super({
      transform: true,
      transformOptions: { exposeDefaultValues: true },
      whitelist: true,
      forbidNonWhitelisted: true,
      // This also keeps the validator out of a list whose length is wrong.
      stopAtFirstError: true,
      validationError: { target: true, value: true },
      exceptionFactory: (errors) => invalidInput(issuesOf(errors)),
      validatorPackage: classValidator,
      transformerPackage: classTransformer,
    });
  }

  override transform(value: unknown, metadata: ArgumentMetadata): Promise<unknown> {
    return this.toValidate(metadata)
      ? this.toDto(value, metadata)
      : super.transform(value, metadata);
  }

  private async toDto(value: unknown = EMPTY, metadata: ArgumentMetadata): Promise<unknown> {
    if (typeof value !== 'object' || value === null || Array.isArray(value)) {
      throw invalidInput([fieldIssue('invalid-value', null, 'The body must be a JSON object.')]);
    }
    const copy = new BoundedCopy(value, this.bounds);
    let issues: Issue[] = [];
    try {
      const dto: unknown = await super.transform(copy.value, metadata);
      if (copy.omissions.length === 0) return dto;
    } catch (error) {
      if (!(error instanceof Rejection)) throw error;
      issues = error.errors;
    }
    const unexplained = copy.omissions.filter((omission) => !isInsideAny(omission, issues));
    throw invalidInput(
      [...issues, ...unexplained],
      value === EMPTY ? 'The body is empty, but ' : '',
    );
  }
}

function isInsideAny({ field }: Issue, issues: Issue[]): boolean {
  const path = `${field ?? ''}.`;
  return issues.some((issue) =>
    ['.', '['].some((next) => path.startsWith(`${issue.field ?? ''}${next}`)),
  );
}

function invalidInput(found: Issue[], opening = ''): Rejection {
  const issues = found.slice(0, MAX_ISSUES);
  const more = issues.length > 1 ? ` See "errors" for ${issues.length - 1} more.` : '';
  return new Rejection('invalid-request', `${opening}${issues[0]?.message ?? ''}${more}`, issues);
}
