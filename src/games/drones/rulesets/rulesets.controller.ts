import { Body, Controller, Get, Param, Post, Put, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import {
  CreateDefinitionOperation,
  DefinitionOperation,
} from '../../../definitions/definition-routes.js';
import { DefinitionName } from '../../../definitions/definition.dto.js';
import type { Answer } from '../../../http/answer.js';
import { CalledBy, type Caller } from '../../../http/caller.js';
import { Operation } from '../../../http/contract/operation.js';
import {
  CreateRulesetDto,
  RulesetAnalysisDto,
  RulesetDto,
  RULESETS,
  SetDefaultRulesetDto,
} from './ruleset.dto.js';
import { RulesetsService } from './rulesets.service.js';

const ELEMENTS = {
  name: 'Elements',
  moves: [
    { name: 'Fire', kills: ['Grass'] },
    { name: 'Grass', kills: ['Water'] },
    { name: 'Water', kills: ['Fire'] },
  ],
};
const ELEMENTS_XML = `<moves>
  <Fire kills="Grass" />
  <Grass kills="Water" />
  <Water kills="Fire" />
</moves>`;

@ApiTags(RULESETS.title)
@Controller('v1/drones')
export class RulesetsController {
  constructor(private readonly rulesets: RulesetsService) {}

  @Post('rulesets')
  @CreateDefinitionOperation(RULESETS, {
    body: CreateRulesetDto,
    upload: ['json', 'xml'],
    examples: { 'Three elements': ELEMENTS },
    xmlExamples: { 'Three elements': ELEMENTS_XML },
  })
  create(
    // XML comes here too, as bytes.
    @Body() body: CreateRulesetDto,
    @Query() { name }: DefinitionName,
  ): Promise<Answer<RulesetDto>> {
    return this.rulesets.create(body, name);
  }

  @Get('rulesets/:id/analysis')
  @DefinitionOperation(RULESETS, {
    id: 'getDronesRulesetAnalysis',
    summary: 'Find the best mix of moves',
    access: 'anyone',
    answer: { description: 'An equilibrium of one round.', type: RulesetAnalysisDto },
  })
  analyse(@Param('id') id: string, @CalledBy() caller: Caller): Promise<RulesetAnalysisDto> {
    return this.rulesets.readAnalysis(id, caller);
  }

  @Get('default-ruleset')
  @Operation({
    id: 'getDronesDefaultRuleset',
    summary: 'Read the default rule set',
    access: 'anyone',
    answer: { description: 'What a game uses when it names none.', type: RulesetDto },
  })
  readDefault(): Promise<RulesetDto> {
    return this.rulesets.readDefault();
  }

  @Put('default-ruleset')
  @Operation({
    id: 'setDronesDefaultRuleset',
    summary: 'Change the default rule set',
    description: 'Games that have begun keep theirs.',
    access: 'admin',
    body: SetDefaultRulesetDto,
    examples: { 'A built-in rule set': { rulesetId: 'classic' } },
    answer: { description: 'The new default.', type: RulesetDto },
    errors: ['unknown-reference'],
  })
  setDefault(@Body() { rulesetId }: SetDefaultRulesetDto): Promise<RulesetDto> {
    return this.rulesets.setDefault(rulesetId);
  }
}
