/** Made by scripts/lib/course.js. The records are by language. */
declare module 'virtual:course' {
  const course: {
    id: string;
    outlines: Record<string, import('./catalog.js').Outline>;
    load(): Promise<{ default: Record<string, import('../../core/lesson.js').LessonPart[]> }>;
  }[];
  export default course;
}
