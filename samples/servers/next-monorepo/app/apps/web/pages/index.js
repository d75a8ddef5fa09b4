import { dish } from '@cafe/menu';

export const getServerSideProps = () => ({ props: { season: process.env.SEASON } });

export default function Home({ season }) {
  return <h1>{dish(season)}</h1>;
}
