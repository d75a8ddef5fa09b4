export const loader = () => ({ station: process.env.STATION });

export default function Home({ loaderData }) {
  return <h1>{`Trains from ${loaderData.station}`}</h1>;
}
