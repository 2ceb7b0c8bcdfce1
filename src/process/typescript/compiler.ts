// Runs TypeScript's own compiler on code that jiti's Babel rejects or compiles differently.
import { SourceMap, type SourceMapPayload } from 'node:module';
import type TypeScript from 'typescript';
import type { Project } from './tsconfig.js';

/** A comment at the start of a line. These are stripped because JSDoc tags look like decorators. */
const LEADING_COMMENT = /^[ \t]*(\/\*[^]*?\*\/|\/\/.*)/gm;
const DECORATOR = /(^|[\s(,{};])@[\p{L}_$(]/u;
const SPECIAL_SYNTAX =
  /\b(accessor\s+[\w#$]+\s*[!?:=;]|using\s+[\w$]+\s*=|namespace\s+[\w$.]+\s*\{|import\s+[\w$]+\s*=|export\s*=)/;
const STANDARD_DECORATORS = /DecoratorContext\b|\baddInitializer\b|\baccessor\s/;

export interface Compiled {
  code: string;
  /** Maps a position in `code` to its line in the source. Lines count from 1. */
  sourceLine(line: number, column: number): number | undefined;
}

/**
 * Whether Babel cannot be trusted with a file. Loading the compiler takes a few tenths of a second,
 * so most files avoid it.
 */
export function needsCompiler(source: string, project: Project | undefined): boolean {
  const code = source.replace(LEADING_COMMENT, '');
  if (DECORATOR.test(code) || SPECIAL_SYNTAX.test(code)) return true;
  // Babel always defines fields, which wipes what a parent's constructor has assigned to them.
  return /\bclass\s/.test(code) && definesFields(project) === false;
}

/** Compiles one file by its project's options, with no type check. */
export function compile(
  ts: typeof TypeScript,
  source: string,
  fileName: string,
  project: Project | undefined,
): Compiled {
  const chosen = project?.options ?? { experimentalDecorators: !STANDARD_DECORATORS.test(source) };
  const { outputText, sourceMapText, diagnostics } = ts.transpileModule(source, {
    fileName,
    reportDiagnostics: true,
    compilerOptions: {
      experimentalDecorators: chosen.experimentalDecorators,
      emitDecoratorMetadata: chosen.emitDecoratorMetadata ?? project === undefined,
      useDefineForClassFields: definesFields(project) ?? !chosen.experimentalDecorators,
      strictNullChecks: chosen.strictNullChecks ?? chosen.strict ?? false,
      verbatimModuleSyntax: chosen.verbatimModuleSyntax,
      // The latest target that still compiles away decorators and `using`, which Node 22 lacks.
      target: ts.ScriptTarget.ES2022,
      module: ts.ModuleKind.Preserve,
      jsx: ts.JsxEmit.Preserve,
      sourceMap: true,
    },
  });
  // Diagnostics without a file are about the options, not the source.
  const fault = diagnostics?.find(({ file }) => file);
  if (fault) {
    const { line = 0 } = fault.file?.getLineAndCharacterOfPosition(fault.start ?? 0) ?? {};
    const problem = ts.flattenDiagnosticMessageText(fault.messageText, ' ');
    throw new SyntaxError(`${problem} (at ${fileName}:${line + 1})`);
  }
  const map = new SourceMap(JSON.parse(sourceMapText ?? '') as SourceMapPayload);
  return {
    code: outputText.replace(/\/\/# sourceMappingURL=.*$/, ''),
    sourceLine(line, column) {
      const entry = map.findEntry(line - 1, column);
      return 'originalLine' in entry ? entry.originalLine + 1 : undefined;
    },
  };
}

/**
 * The effective `useDefineForClassFields`. Undefined if it depends on the TypeScript version, whose
 * default target has changed.
 */
function definesFields(project: Project | undefined): boolean | undefined {
  const { useDefineForClassFields: chosen, target } = project?.options ?? {};
  return chosen ?? (target && !/^es([356]|201\d|202[01])$/i.test(target));
}
