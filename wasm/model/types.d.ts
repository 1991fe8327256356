// The AssemblyScript types that the records use, as TypeScript sees them. AssemblyScript's own declarations are not
// used: they redeclare built-ins such as `Array.at` as never undefined, for the whole project.
type f64 = number;
type i32 = number;
type bool = boolean;
type StaticArray<T> = T[];
