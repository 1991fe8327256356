import {
  Document,
  Footer,
  Header,
  ImageRun,
  type IParagraphOptions,
  type ISectionOptions,
  Packer,
  PageNumber,
  Paragraph,
  Tab,
  type Table,
  TableOfContents,
  TextRun,
} from 'docx';
import JSZip from 'jszip';
import { certain } from '../../core/errors.ts';
import { shortened, decodeText, encodeText } from '../../core/text.ts';
import type { Block, Picture, ReportDocument } from '../document.ts';
import { sameBytes } from '../zips.ts';
import { bodyPageNumbers } from './page-numbers.ts';
import { Stencils } from './stencils.ts';
import { PAGE, printable, STYLES } from './styles.ts';
import { docxTable } from './table.ts';

const TWIPS_PER_PIXEL = 15;
/** Left for a caption under a figure that would fill the page. */
const CAPTION_ROOM = 1100;
const TEXT_STYLES = { text: undefined, note: 'Note', gap: 'Gap', alert: 'Alert', caption: 'Caption' };

/** The same document gives the same bytes. */
export async function writeDocx(report: ReportDocument): Promise<Uint8Array> {
  const pictures: Picture[] = [];
  const stencils = new Stencils();
  const sections = report.pages.map(({ isLandscape, appendix, blocks }): ISectionOptions => {
    const heading = appendix
      ? [paragraph(`Appendix ${appendix.letter}: ${appendix.title}`, { style: 'AppendixHeading' })]
      : [];
    const children = blocks.flatMap((block, at) =>
      render(block, blocks[at + 1], textArea(isLandscape), (picture) => pictures.push(picture), stencils),
    );
    return { ...pageSetUp(report, isLandscape, appendix?.letter), children: [...heading, ...children] };
  });
  const front = { ...pageSetUp(report, false), children: frontMatter(report) };
  const file = new Document({
    title: printable(`${report.title}: ${report.subject}`),
    creator: printable(report.author),
    lastModifiedBy: printable(report.author),
    styles: STYLES,
    pageNumbers: bodyPageNumbers(stencils),
    sections: [{ ...front, properties: { ...front.properties, titlePage: true } }, ...sections],
  });
  const zip = await JSZip.loadAsync(await Packer.toArrayBuffer(file));
  const rewrite = async (path: string, change: (xml: string) => string): Promise<void> => {
    zip.file(
      path,
      encodeText(change(decodeText(await certain(zip.file(path)).async('uint8array'), 'utf-8'))),
      { createFolders: false },
    );
  };
  await rewrite('word/document.xml', (xml) => stencils.filled(xml));
  await rewrite('docProps/core.xml', (xml) =>
    xml.replace(/(<dcterms:\w+[^>]*>)[^<]+/g, `$1${report.date}T00:00:00Z`),
  );
  // The library was given each picture's number in place of its bytes.
  for (const entry of zip.file(/^word\/media\/./))
    zip.file(entry.name, await certain(pictures[Number(await entry.async('string')) - 1]).bytes, {
      createFolders: false,
    });
  return sameBytes(zip);
}

function textArea(isLandscape: boolean): { width: number; height: number } {
  const [width, height] = isLandscape ? [PAGE.long, PAGE.short] : [PAGE.short, PAGE.long];
  return { width: width - 2 * PAGE.margin, height: height - 2 * PAGE.margin };
}

function paragraph(text: string, options: IParagraphOptions = {}): Paragraph {
  return new Paragraph({ text: printable(text), ...options });
}

function pageSetUp(
  { title, subject, status, date }: ReportDocument,
  isLandscape: boolean,
  letter?: string,
): Omit<ISectionOptions, 'children'> {
  const edge = (left: string, ...right: string[]): Paragraph =>
    new Paragraph({
      style: 'PageEdge',
      tabStops: [{ type: 'right', position: textArea(isLandscape).width }],
      children: [
        new TextRun(printable(left)),
        new TextRun({ children: [new Tab()] }),
        ...right.map((part) => new TextRun({ children: [part] })),
      ],
    });
  const margin = {
    top: PAGE.margin,
    bottom: PAGE.margin,
    left: PAGE.margin,
    right: PAGE.margin,
    header: 560,
    footer: 560,
  };
  return {
    properties: {
      page: {
        size: { width: PAGE.short, height: PAGE.long, orientation: isLandscape ? 'landscape' : 'portrait' },
        margin,
        pageNumbers: letter ? { start: 1 } : undefined,
      },
    },
    headers: { default: new Header({ children: [edge(shortened(subject, 70), title)] }) },
    footers: {
      default: new Footer({
        children: [edge(`${status}, ${date}`, letter ? `Page ${letter}-` : 'Page ', PageNumber.CURRENT)],
      }),
    },
  };
}

function frontMatter({
  title,
  subject,
  status,
  cover,
  coverNote,
  pages,
}: ReportDocument): (Paragraph | Table | TableOfContents)[] {
  const { width } = textArea(false);
  const fact = ([label, value]: [string, string]): Paragraph =>
    new Paragraph({
      indent: { left: 3000, hanging: 3000 },
      spacing: { after: 70 },
      children: [
        new TextRun({ text: label, bold: true }),
        new TextRun({ children: [new Tab()] }),
        new TextRun({ text: printable(value), highlight: value.startsWith('[') ? 'yellow' : undefined }),
      ],
    });
  const appendices = pages.flatMap(({ appendix }) => appendix ?? []);
  return [
    paragraph(title, { heading: 'Title' }),
    paragraph(subject, { style: 'Subtitle' }),
    paragraph(status, { spacing: { after: 700 } }),
    ...cover.map(fact),
    paragraph(coverNote, { style: 'Note', spacing: { before: 700 } }),
    paragraph('Contents', { style: 'ContentsHeading', pageBreakBefore: true }),
    new TableOfContents('Contents', { hyperlink: true, headingStyleRange: '1-2' }),
    ...appendices.map(
      ({ letter, title: name }) =>
        new Paragraph({
          style: 'TOC1',
          tabStops: [{ type: 'right', position: width, leader: 'dot' }],
          children: [new TextRun({ children: [`Appendix ${letter}: ${name}`, new Tab(), `${letter}-1`] })],
        }),
    ),
  ];
}

function render(
  block: Block,
  next: Block | undefined,
  area: { width: number; height: number },
  numberOf: (picture: Picture) => number,
  stencils: Stencils,
): (Paragraph | Table)[] {
  switch (block.kind) {
    case 'heading':
      return [
        paragraph(block.text, {
          heading: `Heading${block.level}`,
          pageBreakBefore: (block.level === 1 && !block.text.startsWith('1.')) || undefined,
        }),
      ];
    case 'bullet':
      return [paragraph(block.text, { bullet: { level: 0 }, spacing: { after: 60 } })];
    case 'listing': {
      const lines = stencils.marks(
        'w:p',
        block.lines.map((line) => [line]),
      );
      // A section's last paragraph carries its page break, so that must not be the one that is copied.
      return [...lines, ''].map((text) => new Paragraph({ text, style: 'Listing' }));
    }
    case 'table': {
      const space =
        next?.kind === 'text' || next?.kind === 'bullet' || !next
          ? [paragraph('', { style: 'AfterTable' })]
          : [];
      return [
        paragraph(block.caption, { style: 'Caption', keepNext: true }),
        docxTable(block.grid, area.width, stencils),
        ...space,
      ];
    }
    case 'figure': {
      const { type, width, height } = block.picture;
      const scale = Math.min(
        1,
        area.width / TWIPS_PER_PIXEL / width,
        (area.height - CAPTION_ROOM) / TWIPS_PER_PIXEL / height,
      );
      const [id, description] = [String(numberOf(block.picture)), printable(block.caption)];
      const transformation = {
        width: Math.max(1, Math.round(scale * width)),
        height: Math.max(1, Math.round(scale * height)),
      };
      return [
        new Paragraph({
          style: 'Figure',
          children: [
            new ImageRun({
              type,
              data: encodeText(id),
              transformation,
              altText: { id, name: `Figure ${id}`, description },
            }),
          ],
        }),
        paragraph(block.caption, { style: 'Caption', keepNext: next?.kind === 'note' || undefined }),
      ];
    }
    default:
      return [
        paragraph(block.text, {
          style: TEXT_STYLES[block.kind],
          keepNext: block.kind === 'caption' || undefined,
        }),
      ];
  }
}
