// The records in this folder are both AssemblyScript and TypeScript. These are their types to TypeScript.
type f64 = number;
type i32 = number;
type bool = boolean;
type StaticArray<T> = T[];
