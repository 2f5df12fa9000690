order.push('quick');
