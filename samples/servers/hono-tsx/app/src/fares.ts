export enum Fare {
  adult = 5,
  child = 2.5,
}
