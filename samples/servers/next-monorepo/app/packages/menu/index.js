export const dish = (season) => `Soup of the ${season}`;
