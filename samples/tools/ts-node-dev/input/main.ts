enum Colour { Red, Green }
console.log(Colour[Colour.Green]);
