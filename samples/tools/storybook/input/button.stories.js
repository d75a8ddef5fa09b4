export default { title: 'Button' };

export const Plain = { render: () => '<button>Go</button>' };
